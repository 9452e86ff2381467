"""Files that a long run appends to, and that are all the state it needs to resume."""

import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

import filelock

from lancehead.errors import InputError

_MOST_ZEROS = 1 << 22  # more than any one append


@contextmanager
def open_journal(path: Path, resume: bool) -> Iterator[BinaryIO]:
    """Yield the file, locked against other runs. If nothing is written to it, it is removed."""
    if path.exists() and not path.is_file():
        raise InputError(f"{path}: this is not an ordinary file")
    with path.open("a+b", buffering=0) as stream, _locked(stream, path):
        if stream.seek(0, os.SEEK_END) and not resume:
            raise InputError(f"{path} already exists: add --resume to carry on with it, or choose another file")
        try:
            yield stream
        finally:
            if not stream.seek(0, os.SEEK_END):
                stream.close()  # Windows deletes no open file
                path.unlink(missing_ok=True)


def append_and_sync(stream: BinaryIO, data: bytes) -> None:
    """All of the data or, if the disk is full, none: only a power cut or a kill can tear it."""
    end = stream.seek(0, os.SEEK_END)
    try:
        while data:
            data = data[stream.write(data) :]
        os.fsync(stream.fileno())
    except OSError as error:
        with suppress(OSError):
            stream.truncate(end)
        error.filename = stream.name
        raise


def holds_only_start_of(stream: BinaryIO, offset: int, data: bytes) -> bool:
    """Whether all that follows `offset` is what a torn append of `data` leaves. A power cut may pad it with zeros."""
    stream.seek(offset)
    rest = stream.read(len(data) + _MOST_ZEROS)
    return not stream.read(1) and data.startswith(rest.rstrip(b"\0"))


@contextmanager
def _locked(stream: BinaryIO, path: Path) -> Iterator[None]:
    """The lock is on the journal itself, and the system drops it when its holder dies, so a kill leaves nothing."""
    with ExitStack() as stack:
        descriptor = stream.fileno()
        if sys.platform == "win32":  # a lock there keeps readers out too, so it is on a file that Windows deletes
            descriptor = os.open(f"{path.resolve()}.lock", os.O_CREAT | os.O_RDWR | os.O_TEMPORARY)
            stack.callback(os.close, descriptor)
        if not filelock.lock_descriptor(descriptor, blocking=False):
            raise InputError(f"{path}: another run is writing to this file")
        yield
