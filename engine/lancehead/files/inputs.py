"""Opens what a user names as an input: a file, a pipe or `-`, compressed or not. Each is read once, from its start."""

import io
import os
import stat
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

import filetype

from lancehead.errors import InputError

STANDARD_INPUT = Path("-")
HEAD_LENGTH = 512  # `peek` shows this much of an input, however slowly a pipe brings it
_COMPRESSIONS = ("gz", "bz2", "xz", "zst")
_ARCHIVES = ("zip", "7z", "rar")

OnBytes = Callable[[int], object]


@contextmanager
def open_input(path: Path, on_bytes: OnBytes | None = None) -> Iterator[io.BufferedReader]:
    """Yield the unpacked bytes of an input. `on_bytes` hears of each stretch that is read, before unpacking."""
    source = os.fdopen(0, "rb", closefd=False) if path == STANDARD_INPUT else path.open("rb")
    with source, unpacking(source, path, on_bytes) as stream:
        yield stream


@contextmanager
def unpacking(source: io.BufferedIOBase, path: Path, on_bytes: OnBytes | None = None) -> Iterator[io.BufferedReader]:
    """The same for bytes that come from elsewhere, such as an upload. `path` only names them in errors."""
    with ExitStack() as stack:
        stream: io.BufferedReader = io.BufferedReader(_Relay(source, path, on_bytes), 1 << 16)
        # By content, since names lie: browsers unpack a download and leave it its ".gz".
        if (kind := _kind_of(stream)) in _COMPRESSIONS:
            from xopen import xopen  # only now, as the engine reads its weights while it starts

            unpacked = stack.enter_context(xopen(stream, "rb", threads=0, format=kind))
            stream = io.BufferedReader(_Relay(unpacked, path), 1 << 16)
            kind = _kind_of(stream)
        if kind in _ARCHIVES:
            raise InputError(f"{path}: this is a {kind} archive; unpack it first (.gz, .bz2, .xz, .zst are read as is)")
        yield stream


def size_of(path: Path) -> int | None:
    """The bytes in an input; None for a pipe."""
    status = _status(path)
    return status.st_size if stat.S_ISREG(status.st_mode) else None


def check_not_an_input(output: Path, inputs: Iterable[Path | None]) -> None:
    """Refuse an output that is one of the inputs, by whatever path, link or redirection."""
    if output.is_file():
        for path in filter(None, inputs):
            if os.path.samestat(output.stat(), _status(path)):
                raise InputError(f"{output}: this file is also an input; choose another name for the output")


def _status(path: Path) -> os.stat_result:
    return os.fstat(0) if path == STANDARD_INPUT else path.stat()


def _kind_of(stream: io.BufferedReader) -> str:
    kind = filetype.archive_match(stream.peek())
    return str(kind.extension) if kind else ""


class _Relay(io.RawIOBase):
    """Passes a stream on, counts its bytes, and names the input if it turns out to be damaged."""

    def __init__(self, source: Any, path: Path, on_bytes: OnBytes | None = None) -> None:
        self._source, self._path, self._on_bytes = source, path, on_bytes
        self._has_begun = False

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        try:
            data = self._source.read1(len(buffer)) if self._has_begun else self._source.read(HEAD_LENGTH)
        except (InputError, MemoryError):
            raise
        except Exception as error:  # each decompressor has its own
            raise InputError(f"{self._path}: cannot be read to its end: {error}") from None
        self._has_begun = True
        buffer[: len(data)] = data
        if self._on_bytes:
            self._on_bytes(len(data))
        return len(data)
