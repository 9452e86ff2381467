"""The rule for resuming: a run records all that decides its results, and carries on only under the same settings."""

import hashlib
import json
from collections.abc import Collection, Mapping
from pathlib import Path

from lancehead.errors import InputError, printable
from lancehead.files.progress import announce


def check_settings(
    path: Path, wanted: Mapping[str, object], found: Mapping[str, object], unrecorded: Collection[str] = ()
) -> None:
    """Raise `InputError` with the names of the settings that differ. One that a run lacks counts as None.

    `unrecorded` names those that an earlier release left out of the file. The user is told, and they pass.
    """
    wanted = json.loads(json.dumps(dict(wanted)))  # as they would be read back
    names = [name for name in {**wanted, **found} if name not in unrecorded]
    if changed := ", ".join(name for name in names if wanted.get(name) != found.get(name)):
        raise InputError(f"cannot resume {path}: it was made with other settings ({printable(changed)})")
    if unrecorded:
        announce(f"{path} is from an earlier release, so these cannot be checked: {', '.join(unrecorded)}")


def file_fingerprint(path: Path) -> str:
    """Sixteen hex digits that stand for a file's bytes, wherever it lies."""
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()[:16]
