"""Finds where each game of a PGN file begins and ends. Blank lines play no part: real files misplace them."""

import itertools
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from lancehead.errors import InputError
from lancehead.formats.pgn.tokens import Token, tokenize

MAX_GAME_LENGTH = 1 << 22
_TAGS = ("tag", "bad_tag")
_HEADS = (*_TAGS, "game")
_REMARKS = ("comment", "escape")
_FIRST_MOVE_NUMBER = re.compile(r"1\s*\.")
_TAG_NAME = re.compile(r'\[\s*([^\s"]+)')


def tag_name(token: Token) -> str:
    return _TAG_NAME.findall(token.text)[0] if token.kind in _TAGS else ""


def last_word(tokens: list[Token]) -> Token:
    """The last of a game's tokens that is no remark."""
    return next(token for token in reversed(tokens) if token.kind not in _REMARKS)


@dataclass
class _Draft:
    """The tokens of the game that is being read."""

    tokens: list[Token] = field(default_factory=list)
    first_tag: str = ""
    length: int = 0
    plies: int = 0
    depth: int = 0  # of variations
    has_movetext: bool = False
    finished: bool = False

    @property
    def begun(self) -> bool:
        return self.has_movetext or bool(self.first_tag)

    def add(self, token: Token) -> None:
        self.tokens.append(token)
        self.length += len(token.source)
        if token.kind == "game":
            self.has_movetext = self.finished = True
            return
        self.first_tag = self.first_tag or tag_name(token)
        if self.first_tag:  # junk among the tags, such as half of a wrapped one, must not cut the game in two
            self.has_movetext |= _opens_movetext(token) or token.kind == "result"
        else:
            self.has_movetext |= token.kind not in _REMARKS
        self.depth = max(0, self.depth + (token.kind == "open") - (token.kind == "close"))
        if self.depth == 0:
            self.plies += token.kind == "move"
            self.finished |= token.kind == "result"

    def give_up_afterwords(self, first: Token) -> list[Token]:
        """Remove the comments so far that are about the game before. `first` is the token that begins this one.

        Before tags that is all of them, except those that a blank line parts from the last game and none from this.
        """
        if first.kind not in _HEADS:
            return []
        parted = [index for index, token in enumerate([*self.tokens, first]) if token.source.startswith("\n\n")]
        count = parted[-1] if parted else len(self.tokens)
        afterwords, self.tokens = self.tokens[:count], self.tokens[count:]
        return afterwords

    def ends_before(self, token: Token, starts_line: bool) -> bool:
        if self.finished:
            return starts_line or token.kind != "comment"
        if token.kind in _HEADS:
            return self.has_movetext or (token.kind in _TAGS and tag_name(token) == self.first_tag)
        # A list of openings may have neither tags nor results.
        return starts_line and self.plies > 0 and self.depth == 0 and bool(_FIRST_MOVE_NUMBER.fullmatch(token.text))


def split_games(lines: Iterable[str], name: str, whole_games: bool = False) -> Iterator[list[Token]]:
    """Yield the tokens of each game. Prose between games, such as a title, is no game and is left out."""
    previous: list[Token] = []  # held back, in case a comment on it follows
    draft = _Draft()
    for tokens in tokenize(lines, whole_games):
        for index, token in enumerate(tokens):
            if draft.ends_before(token, starts_line=index == 0):
                previous, draft = draft.tokens, _Draft()
            if not draft.begun and token.kind not in _REMARKS:
                if _is_prose(tokens, index):
                    break
                if previous:
                    yield previous + draft.give_up_afterwords(token)
                    previous = []
            draft.add(token)
            if draft.length > MAX_GAME_LENGTH:
                raise InputError(f"{name}, line {token.line}: a game is longer than {MAX_GAME_LENGTH:,} characters")
    if previous or draft.begun:
        yield previous + draft.tokens


def _opens_movetext(token: Token) -> bool:
    return token.kind == "move" or (token.kind == "number" and token.text.endswith("."))


def _is_prose(tokens: list[Token], start: int) -> bool:
    """Whether the rest of a line that stands outside any game shows no sign of beginning one."""
    if tokens[start].kind in _HEADS or _opens_movetext(tokens[start]):
        return False
    kinds = [token.kind for token in tokens[start:]]
    return not ("tag" in kinds or "unclosed" in kinds or ("number", "move") in itertools.pairwise(kinds))
