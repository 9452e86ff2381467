"""The rule for resuming: a run records all that decides its results, and carries on only under the same settings."""

import hashlib
import json
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import NamedTuple

from lancehead.errors import InputError, printable
from lancehead.files.progress import announce


def check_settings(
    path: Path, wanted: Mapping[str, object], found: Mapping[str, object], unrecorded: Collection[str] = ()
) -> None:
    """Raise `InputError` with the names of the settings that differ. One that a run lacks counts as None.

    `unrecorded` names those that an earlier release left out of the file. The user is told, and they pass.
    """
    wanted, found = json.loads(json.dumps([dict(wanted), dict(found)]))  # as a file would hold them
    names = [name for name in {**wanted, **found} if name not in unrecorded]
    if changed := ", ".join(name for name in names if wanted.get(name) != found.get(name)):
        raise InputError(f"cannot resume {path}: it was made with other settings ({printable(changed)})")
    if unrecorded:
        announce(f"{path} is from an earlier release, so these cannot be checked: {', '.join(unrecorded)}")


class RunSettings(NamedTuple):
    """For a format whose first version recorded the settings only as they were typed."""

    typed: Mapping[str, object]
    contents: Mapping[str, object]  # what their paths lead to; an entry takes the place of a typed one of its name

    def recorded(self) -> dict[str, object]:
        return {**self.typed, **self.contents}

    def check(self, path: Path, found: Mapping[str, object], has_contents: bool) -> None:
        """As `check_settings`."""
        if has_contents:
            check_settings(path, self.recorded(), found)
        else:
            unrecorded = [name for name, value in self.contents.items() if value and name not in self.typed]
            check_settings(path, self.typed, found, unrecorded)


def file_fingerprint(path: Path) -> str:
    """Sixteen hex digits that stand for a file's bytes, wherever it lies."""
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()[:16]
