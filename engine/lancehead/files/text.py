"""Reads text as people save it: in any encoding, with any line ends, and with the marks that old systems leave."""

import copy
import io
import itertools
import json
import re
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from lancehead.errors import InputError
from lancehead.files.inputs import OnBytes, open_input
from lancehead.files.progress import announce

MAX_LINE_LENGTH = 1 << 20
_UNDECODED = re.compile("[\udc80-\udcff]+")  # how "surrogateescape" keeps the bytes that it cannot decode

# The guess is a browser's. It means more by some names than Python does.
_CODECS = {"shift_jis": "cp932", "euc-kr": "cp949", "gbk": "gb18030", "big5": "big5hkscs", "windows-874": "cp874"}
_WESTERN = "windows-1252"
_CHESS_SIGN = re.compile(rb"(?<![A-Za-z\x80-\xff])[\xb1-\xb3](?![A-Za-z\x80-\xff])")  # a lone ± would pass for Polish
_NO_BREAK_SPACE = b"\xa0"  # it stands for such a sign, as it favours no code page and is still not UTF-8
_SAMPLE_LINES = 500


def read_lines(path: Path, on_bytes: OnBytes | None = None, encoding: str | None = None) -> Iterator[str]:
    """Yield the lines of an input without their ends, streaming. `on_bytes` is as for `open_input`."""
    with open_input(path, on_bytes) as stream:
        yield from decode_lines(stream, path, encoding)


def decode_lines(
    stream: io.BufferedReader, path: Path, encoding: str | None = None, on_guess: Callable[[str], object] | None = None
) -> Iterator[str]:
    """The lines of an input that is open already. Without an `encoding`, that of lines not in Unicode is guessed."""
    codec = encoding or json.detect_encoding(stream.peek())  # it tells UTF-8, -16 and -32 apart, with a mark or without
    (lines,) = itertools.tee(_split(stream, path, codec), 1)  # a tee can be copied, to look ahead
    code_page = None
    for number, line in enumerate(lines, 1):
        if not line.isascii() and _UNDECODED.search(line):
            if encoding:
                raise InputError(f"{path}, line {number}: this is not {encoding} text")
            code_page = code_page or _guess_code_page(path, [line, *itertools.islice(copy.copy(lines), _SAMPLE_LINES)])
            if on_guess:
                on_guess(code_page)
            line = _redecoded(line, code_page)
        yield line


def peek_line(lines: Iterable[str], is_wanted: Callable[[str], object]) -> tuple[str, Iterator[str]]:
    """The first wanted line, stripped, or "" if there is none; and all the lines again, from the first."""
    ahead, again = itertools.tee(lines)
    return next(filter(is_wanted, map(str.strip, ahead)), ""), again


def _split(stream: io.BufferedReader, path: Path, codec: str) -> Iterator[str]:
    is_wide = b"\0" in "a".encode(codec)  # no code page is mixed into UTF-16
    text = io.TextIOWrapper(stream, codec, errors="strict" if is_wide else "surrogateescape")
    try:
        for number, whole in enumerate(iter(lambda: text.readline(MAX_LINE_LENGTH + 1), ""), 1):
            # Joined files keep their marks in the middle. DOS ended a file with Ctrl-Z, and C a line with NUL.
            line = whole.lstrip("\ufeff").rstrip("\n\x1a\0")
            if "\0" in line or (len(whole) > MAX_LINE_LENGTH and "\0" in whole):
                raise InputError(f"{path}, line {number}: this is not a text file")
            if len(whole) > MAX_LINE_LENGTH:
                raise InputError(f"{path}, line {number}: longer than {MAX_LINE_LENGTH:,} characters")
            yield line
    except UnicodeError:
        raise InputError(f"{path}: this is not a text file, or not in {codec}") from None


def _guess_code_page(path: Path, lines: list[str]) -> str:
    from rs_chardet import detect_rs_enc_name

    sample = _bytes_of("".join(f"{line}\n" for line in lines if _UNDECODED.search(line)))
    name = detect_rs_enc_name(_CHESS_SIGN.sub(_NO_BREAK_SPACE, sample)).lower()
    code_page: str = _CODECS.get(name, name)
    announce(f"{path} is not UTF-8, so it is read as {code_page}; if that is wrong, name its encoding with --encoding")
    return code_page


def _redecoded(line: str, code_page: str) -> str:
    def decode(text: str) -> str:
        return _bytes_of(text).decode(code_page, errors="replace")

    # Western letters hardly ever pass for UTF-8, so what did is right. In other scripts it may be chance.
    return _UNDECODED.sub(lambda run: decode(run[0]), line) if code_page == _WESTERN else decode(line)


def _bytes_of(text: str) -> bytes:
    return text.encode(errors="surrogateescape")
