"""Writes a file so that readers see all of it or none. Until it is whole it has no name, so a kill leaves nothing."""

import os
import secrets
import shutil
import stat
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, cast


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """Yield a file that takes the place of `path`, and its mode, if the block ends without an error."""
    if path.exists() and not path.is_file():  # a device or a pipe must not be renamed over
        with path.open("wb") as stream:
            yield stream
        return
    target = path.resolve()
    draft = _draft_of(target)
    try:
        with _nameless_file(target) as stream:
            yield stream
            stream.flush()
            _give_name(stream, draft, stat.S_IMODE(target.stat().st_mode) if target.exists() else None)
            draft.replace(target)  # no system links a file over another in one step
    except OSError as error:
        if error.errno and error.filename in (None, str(draft), str(target)):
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
    try:
        draft.touch(exist_ok=False)
    except OSError as error:
        error.filename = str(path)
        raise
    draft.unlink()


def _nameless_file(target: Path) -> BinaryIO:
    if sys.platform == "linux":
        with suppress(OSError):  # not every file system has them
            return os.fdopen(os.open(target.parent, os.O_TMPFILE | os.O_RDWR, 0o666), "w+b")
    check_writable(target)
    return cast(BinaryIO, tempfile.TemporaryFile())


def _give_name(stream: BinaryIO, name: Path, mode: int | None) -> None:
    """Only Linux can name an open file. Elsewhere it is copied. The mode comes first, as the file may be private."""
    if sys.platform == "linux":
        os.fsync(descriptor := stream.fileno())
        with suppress(OSError):  # `src_dir_fd` makes Python call linkat, which alone follows the link in /proc
            if mode is not None:
                os.fchmod(descriptor, mode)
            os.link(f"/proc/self/fd/{descriptor}", name, src_dir_fd=descriptor)
            return
    stream.seek(0)
    with name.open("xb") as copy:
        if mode is not None:
            with suppress(OSError):  # not every file system has modes
                name.chmod(mode)
        shutil.copyfileobj(stream, copy)
        copy.flush()
        os.fsync(copy.fileno())


def _draft_of(path: Path) -> Path:
    # Not by `tempfile`: on Windows, older Pythons answer a denied access by trying two billion other names.
    return path.with_name(f".{path.name}.{secrets.token_hex(4)}.tmp")
