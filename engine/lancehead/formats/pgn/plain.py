"""Recognises a game as programs write it, in one match, for readers that need no tree and have millions to read.

Whatever passes here, the full reader would cut and read in the same way. Whatever does not is left to it.
"""

import itertools
import re
from collections.abc import Iterator
from typing import NamedTuple

MAX_LINES = 1000
_RESULTS = ("1-0", "0-1", "1/2-1/2", "*")
_VALUE = r'[^"\\\n“”]*+'
_COMMENT = r'\{[^{}"“”]*+\}'  # without quotes it can hold no tag
_NUMBER = r"(?!1\.(?!\.))[1-9]\d{0,3}\.(?:\.\.)?"  # but not "1.", which may begin another game
_MOVE = r"(?:[KQRBN][a-h]?[1-8]?x?[a-h][1-8]|(?:[a-h]x)?[a-h][1-8](?:=[QRBN])?|O-O(?:-O)?)[+#]?[!?]{0,2}"
_GAME = re.compile(
    rf"""
    \[(?P<first>[A-Za-z]\w*)[ ]"{_VALUE}"\]\s*+
    (?>(?:\[(?!(?P=first)[ ])[A-Za-z]\w*[ ]"{_VALUE}"\]\s*+)*)
    (?:{_COMMENT}\s*+)? (?:1\.\s*+)?
    (?>(?:(?:{_NUMBER}\s*+)? {_MOVE} \s++ (?:(?:{_COMMENT}|\$\d{{1,3}})\s++){{0,9}})*)
    (?:1-0|0-1|1/2-1/2|\*)\s*
    """,
    re.VERBOSE | re.ASCII,
)
_FIRST_MOVE = re.compile(rf"(?>(?:{_COMMENT}|[\s\d.])*){_MOVE}")
_TAG = re.compile(rf'\[(\w+) "({_VALUE})"\]')
_SPECIAL_TAG = re.compile(r'\[(?!Result |Variant "Standard")(?i:fen|variant|result) ')


class PlainGame(NamedTuple):
    """A game from the usual start, without variations. Neither its moves nor their numbers have been checked."""

    tags: dict[str, str]
    moves: str  # in SAN, with their numbers, comments and glyphs
    result: str

    @property
    def has_moves(self) -> bool:
        return bool(_FIRST_MOVE.match(self.moves))


def plain_lines(first: str, ahead: Iterator[tuple[int, str]]) -> list[str]:
    """The lines of the game that `first` begins, if it has the plain shape; otherwise none."""
    if not first.startswith("["):
        return []
    lines, first_tag = [first], first.partition('"')[0]
    for _, line in itertools.islice(ahead, MAX_LINES):
        if line.startswith(first_tag):
            break
        lines.append(line)
        if line.rstrip().endswith(_RESULTS):
            break
    return lines if _GAME.fullmatch("\n".join(lines)) else []


def parse_plain(text: str) -> PlainGame | None:
    """Take apart what `plain_lines` found. None if its tags need more thought."""
    tags_end = text.rindex('"]') + 2
    pairs = _TAG.findall(text, 0, tags_end)
    tags, rest = dict(pairs), text[tags_end:].rstrip()
    result = next(filter(rest.endswith, _RESULTS))
    if len(tags) < len(pairs) or tags.get("Result", result) != result or _SPECIAL_TAG.search(text, 0, tags_end):
        return None
    return PlainGame(tags, rest.removesuffix(result), result)
