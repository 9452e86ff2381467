"""Writes a file so that readers see all of it or none."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """Yield a file that takes the place of `path` if the block ends without an error."""
    target = path.resolve()
    if target.exists() and not target.is_file():  # a device or a pipe must not be renamed over
        with path.open("wb") as stream:
            yield stream
        return
    draft = _draft_of(target)
    try:
        with draft.open("xb") as stream:
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(target)
    except OSError as error:
        if error.filename in (None, str(draft)):
            error.filename = str(path)  # the name that the user knows
        raise
    finally:
        if draft.exists():
            draft.unlink()


def write_atomically(path: Path, content: str | bytes) -> None:
    with replacing(path) as stream:
        stream.write(content.encode() if isinstance(content, str) else content)


def check_writable(path: Path) -> None:
    """Raise `OSError` if no file can be made beside `path`."""
    draft = _draft_of(path)
    draft.touch(exist_ok=False)
    draft.unlink()


def _draft_of(path: Path) -> Path:
    # Not by `tempfile`: on Windows, older Pythons answer a denied access by trying two billion other names.
    return path.with_name(f".{path.name}.{secrets.token_hex(4)}.tmp")
