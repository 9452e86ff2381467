"""Files that a long run appends to, and that are all the state it needs to resume."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

import filelock

from lancehead.errors import InputError


@contextmanager
def open_journal(path: Path, resume: bool) -> Iterator[BinaryIO]:
    """Yield the file, locked against other runs. If nothing is written to it, it is removed."""
    if path.exists() and not path.is_file():
        raise InputError(f"{path}: this is not an ordinary file")
    with path.open("a+b", buffering=0) as stream, _locked(path):
        if stream.seek(0, os.SEEK_END) and not resume:
            raise InputError(f"{path} already exists: add --resume to carry on with it, or choose another file")
        try:
            yield stream
        finally:
            if not stream.seek(0, os.SEEK_END):
                stream.close()  # Windows deletes no open file
                path.unlink(missing_ok=True)


def append_and_sync(stream: BinaryIO, data: bytes) -> None:
    try:
        while data:
            data = data[stream.write(data) :]
        os.fsync(stream.fileno())
    except OSError as error:
        error.filename = stream.name
        raise


@contextmanager
def _locked(path: Path) -> Iterator[None]:
    """The system drops the lock when its holder dies, so a file left by a kill stops nobody."""
    target = path.resolve()
    lock_path = target.with_name(f".{target.name}.lock")
    try:
        held = filelock.FileLock(lock_path).acquire(timeout=0)
    except filelock.Timeout:
        raise InputError(f"{path}: another run is writing to this file") from None
    try:
        with held:
            yield
    finally:
        with suppress(OSError):
            lock_path.unlink()
