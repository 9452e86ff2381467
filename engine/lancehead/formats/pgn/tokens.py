"""Cuts PGN into tokens. Every character belongs to one, so that nothing can be skipped unnoticed."""

import copy
import itertools
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

MAX_COMMENT_LINES = 10_000
COMMENT_LOOKAHEAD = 200  # lines searched for the end of a comment that seems to run into the next game

# The numbers that the PGN standard and ChessBase give to the usual annotation symbols.
GLYPHS = {
    "!": 1, "?": 2, "!!": 3, "??": 4, "!?": 5, "?!": 6, "□": 7, "=": 10, "∞": 13, "~": 13,
    "+=": 14, "+/=": 14, "⩲": 14, "=+": 15, "=/+": 15, "⩱": 15, "+/-": 16, "±": 16, "-/+": 17, "∓": 17,
    "+-": 18, "-+": 19, "=/∞": 44, "N": 146, "TN": 146,
}  # fmt: skip

# Word processors and web pages restyle dashes, dots and quotes. One character stands for one, so offsets hold.
_PLAIN = str.maketrans(
    "\u2010\u2011\u2013\u2014\u2212\u00d7…“”\ufeff\x1a♔♕♖♗♘♙♚♛♜♝♞♟",
    '-----x.""  KQRBNPKQRBNP',
)
_SQUARE_MOVE = r"[KQRBNP]?[a-h]?[1-8]?[-x:]?[a-h][1-8](?:[=/]?[QRBNqrbn]|\([QRBN]\))?"
_CHECK = r"(?:[+\#](?![-=/]))*"
_KINDS = {
    "escape": r"^%.*",
    "tag": r'\[\s*[A-Za-z0-9][-\w+\#=:]*\s*"(?:(?:[^"\\]|\\.)*+"\s*\]|.*?"\s*\])',  # people forget to escape quotes
    "bad_tag": r'\[\s*(?:[A-Z]\w*(?:\s|$)|\w+\s*").*',
    "comment": r"\{[^}]*\}|;.*",
    "unclosed": r"\{.*",
    "result": r"(?:1\s?[-:]\s?0|0\s?[-:]\s?1|(?:1/2|½|0\.5)\s?[-:]\s?(?:1/2|½|0\.5)|1/2|½|\*)(?![\w/])",
    "move": rf"(?:{_SQUARE_MOVE}|[O0o]-[O0o](?:-[O0o])?){_CHECK}(?:\s*(?:e\.p\.?|ep){_CHECK})?(?![\w@])",
    "null": r"(?:--|Z0|0000|@@@@)(?![-\w])",
    "number": r"[0-9]{1,5}(?:\s*\.)+|[0-9]{1,5}(?=\s|$)",
    "dots": r"\.+",
    "glyph": r"\$[0-9]{1,3}(?![0-9])|(?:{})(?![A-Za-z])".replace(
        "{}", "|".join(re.escape(glyph) for glyph in sorted(GLYPHS, key=len, reverse=True))
    ),
    "open": r"\(",
    "close": r"\)",
    "junk": r"\S[^\s{(\[)]*",
}
_TOKEN = re.compile(r"\s*+(?:" + "|".join(f"(?P<{kind}>{pattern})" for kind, pattern in _KINDS.items()) + ")")
_TAG_LINE = re.compile(rf"\s*{_KINDS['tag']}")
_BRACE = re.compile("[{}]")


class Token(NamedTuple):
    kind: str  # a key of _KINDS
    text: str  # in plain characters
    source: str  # as the file has it, with the white space before it
    line: int


def tokenize(lines: Iterable[str]) -> Iterator[list[Token]]:
    """Yield the tokens of each line that has any. A comment joins the lines that it spans into one."""
    (numbered,) = itertools.tee(enumerate(lines, 1), 1)  # a tee can be copied, to look ahead
    gap = ""
    for number, line in numbered:
        tokens = []
        plain, offset = line.translate(_PLAIN), 0
        while match := _TOKEN.match(plain, offset):
            kind = str(match.lastgroup)
            token = Token(kind, match[kind], gap + line[offset : match.end()], number)
            gap, offset = "", match.end()
            if kind == "unclosed":
                token, number, rest = _finish_comment(token, numbered)
                line = f" {rest}"  # so that a "%" after the comment is not at the start of a line
                plain, offset = line.translate(_PLAIN), 1
            tokens.append(token)
        gap = f"{gap}\n"[:2]
        if tokens:
            yield tokens


def _finish_comment(start: Token, numbered: Iterator[tuple[int, str]]) -> tuple[Token, int, str]:
    """Read on to the closing brace or the next game. Return the comment, its last line's number and what follows."""
    parts, number, quoting = [start.source], start.line, False
    for next_number, line in copy.copy(numbered):
        if not quoting and _TAG_LINE.match(line) and not (quoting := _closes_soon(copy.copy(numbered))):
            break
        next(numbered)
        number = next_number
        inside, brace, rest = line.partition("}")
        parts.append(inside + brace)
        if brace:
            return start._replace(kind="comment", source="\n".join(parts)), number, rest
        if len(parts) > MAX_COMMENT_LINES:
            break
    return start._replace(source="\n".join(parts)), number, ""


def _closes_soon(numbered: Iterator[tuple[int, str]]) -> bool:
    """Whether the next brace is a closing one, in which case the tags ahead are only quoted in a comment."""
    for _, line in itertools.islice(numbered, COMMENT_LOOKAHEAD):
        if brace := _BRACE.search(line):
            return brace[0] == "}"
    return False
