"""Reads text files as people save them: any line ends, with a byte order mark, in UTF-16 or Latin-1, compressed."""

import bz2
import codecs
import gzip
import io
import lzma
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import IO, Any

from lancehead.errors import InputError

MAX_LINE_LENGTH = 1 << 20
_DECOMPRESSORS: dict[bytes, Callable[[IO[bytes]], Any]] = {
    b"\x1f\x8b": gzip.open,
    b"\xfd7zXZ": lzma.open,
    b"BZh": bz2.open,
}
_ARCHIVES = {b"PK\x03\x04": "zip", b"\x28\xb5\x2f\xfd": "zstd", b"7z\xbc\xaf": "7z"}


def _as_windows_text(error: UnicodeError) -> tuple[str, int]:
    """Bytes that are not UTF-8 nearly always come from Latin-1 or its Windows superset."""
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", errors="replace"), error.end


codecs.register_error("lancehead-windows-text", _as_windows_text)


def _decoded(path: Path, raw: io.BufferedReader) -> io.TextIOWrapper:
    stream: Any = raw
    for magic, kind in _ARCHIVES.items():
        if raw.peek(8).startswith(magic):
            raise InputError(f"{path}: this is a {kind} archive; unpack it first (gzip, bzip2 and xz are read as is)")
    for magic, decompress in _DECOMPRESSORS.items():
        if raw.peek(8).startswith(magic):
            stream = decompress(raw)
    wide = stream.peek(2).startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    return io.TextIOWrapper(stream, encoding="utf-16" if wide else "utf-8", errors="lancehead-windows-text")


def read_lines(path: Path, on_bytes: Callable[[int], object] | None = None) -> Iterator[str]:
    """Yield the lines of a file without their ends, streaming. `on_bytes` hears of each stretch read from the disk."""
    with path.open("rb") as raw:
        reported = number = 0
        try:
            text = _decoded(path, raw)
            while line := text.readline(MAX_LINE_LENGTH + 1):
                number += 1
                if "\0" in line:
                    raise InputError(f"{path}, line {number}: this is not a text file")
                if len(line) > MAX_LINE_LENGTH:
                    raise InputError(f"{path}, line {number}: longer than {MAX_LINE_LENGTH:,} characters")
                # Joined files keep their marks in the middle, and DOS ended a file with Ctrl-Z.
                yield line.lstrip("\ufeff").rstrip("\n\x1a")
                if on_bytes and number % 256 == 0 and raw.seekable():
                    on_bytes(raw.tell() - reported)
                    reported = raw.tell()
        except (EOFError, OSError, lzma.LZMAError, zlib.error) as error:
            raise InputError(f"{path}: cannot be read past line {number}: {error}") from None
        if on_bytes and raw.seekable():
            on_bytes(raw.tell() - reported)
