"""Cuts PGN into tokens. Every character belongs to one, so that nothing can be skipped unnoticed."""

import copy
import itertools
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from lancehead.formats.pgn.glyphs import GLYPHS
from lancehead.formats.pgn.plain import plain_lines

MAX_COMMENT_LINES = 10_000
COMMENT_LOOKAHEAD = 200  # lines searched for the end of a comment that seems to run into the next game

# Word processors and web pages restyle dashes, dots and quotes. One character stands for one, so offsets hold.
_PLAIN = str.maketrans(
    "\u2010\u2011\u2013\u2014\u2212\u00d7…“”\ufeff\x1a♔♕♖♗♘♙♚♛♜♝♞♟",
    '-----x.""  KQRBNPKQRBNP',
)
_SQUARE_MOVE = r"[KQRBNP]?[a-h]?[1-8]?[-x:]?[a-h][1-8](?:[=/]?[QRBNqrbn]|\([QRBN]\))?"
_CHECK = r"(?:[+\#](?![-=/]))*"
_HALF = r"(?:1/2|½|0\.5)"
_SYMBOLS = [re.escape(symbol) + "(?![A-Za-z])" * symbol.isascii() for symbol in sorted(GLYPHS, key=len, reverse=True)]
_KINDS = {
    "escape": r"^%.*",
    # The second choice is there because people forget to escape quotes.
    "tag": r'\[\s*[A-Za-z0-9][-\w+\#=:]*\s*"(?:[^"\\]*+(?:\\.[^"\\]*+)*"\s*\]|.*?"\s*\])',
    "bad_tag": r'\[\s*(?:[A-Z]\w*(?:\s|$)|\w+\s*").*',
    "comment": r"\{[^}]*\}|;.*",
    "unclosed": r"\{.*",
    "result": rf"(?:1\s?[-:]\s?0|0\s?[-:]\s?1|{_HALF}\s?[-:]\s?{_HALF}|{_HALF}-0|0-{_HALF}|1/2|½|\*)(?![\w/])",
    "move": rf"(?:{_SQUARE_MOVE}|[O0o]-[O0o](?:-[O0o])?){_CHECK}(?:\s*(?:e\.p\.?|ep){_CHECK})?(?![\w@])",
    "null": r"(?:--|Z0|0000|@@@@)(?![-+\w])",
    "number": r"[0-9]{1,5}(?:\s*\.)+|[0-9]{1,5}(?=\s|$)",
    "dots": r"\.+",
    "glyph": "|".join([r"\$[0-9]{1,3}(?![0-9])", *_SYMBOLS]),
    "open": r"\(",
    "close": r"\)",
    "junk": r"\S[^\s{(\[)]*",
}
_TOKEN = re.compile(r"\s*+(?:" + "|".join(f"(?P<{kind}>{pattern})" for kind, pattern in _KINDS.items()) + ")")
_TAG_LINE = re.compile(rf"\s*{_KINDS['tag']}")
_BRACE = re.compile("[{}]")


class Token(NamedTuple):
    kind: str  # a key of _KINDS, or "game" for the whole of a plain one
    text: str  # in plain characters
    source: str  # as the file has it, with the white space before it
    line: int


def tokenize(lines: Iterable[str], whole_games: bool = False, first_line: int = 1) -> Iterator[list[Token]]:
    """Yield the tokens of each line that has any. A comment joins the lines that it spans into one.

    With `whole_games`, a plain game that follows a finished one is a single token, which `cut_up` turns into the rest.
    """
    (numbered,) = itertools.tee(enumerate(lines, first_line), 1)  # a tee can be copied, to look ahead
    gap, is_between_games = "", True
    for number, line in numbered:
        if whole_games and is_between_games and (game := plain_lines(line, copy.copy(numbered))):
            list(itertools.islice(numbered, len(game) - 1))
            text = "\n".join(game)
            yield [Token("game", text, gap + text, number)]
            gap = "\n"
            continue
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
            is_between_games = tokens[-1].kind == "result"
            yield tokens


def cut_up(tokens: list[Token]) -> Iterator[Token]:
    """The same tokens, with a whole game replaced by its own."""
    for token in tokens:
        if token.kind == "game":
            first_line = token.line - (len(token.source) - len(token.text))
            yield from itertools.chain.from_iterable(tokenize(token.source.split("\n"), first_line=first_line))
        else:
            yield token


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
