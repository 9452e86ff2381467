"""What the coach has found: its kinds, its facts, the line that shows it and what to draw."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

import chess

from lancehead.coach.lines import Line
from lancehead.coach.wording import Phrase, PieceOn, Place, Quote

UNEXPLAINED = "unexplained"


class Arrow(NamedTuple):
    tail: chess.Square
    head: chess.Square
    color: str  # "green" for a good move, "red" for the opponent's, "yellow" for an attack


@dataclass(frozen=True)
class Finding:
    kinds: tuple[str, ...]  # the main one first, as in ("missed tactic", "fork")
    claim: Phrase | str  # without its full stop
    line: Line
    ply: int = 0  # the squares and arrows belong on the position after so many plies of the line: 0 or 1
    squares: tuple[chess.Square, ...] = ()
    arrows: tuple[Arrow, ...] = ()

    @property
    def sentence(self) -> str:
        words = str(self.claim)
        return f"{words[:1].upper()}{words[1:]}."

    def __str__(self) -> str:
        return self.sentence


def drawn(kinds: Iterable[str], claim: Phrase, line: Line, player: chess.Color, ply: int = 0) -> Finding:
    """A finding whose squares and arrows are the facts of its claim, so that the picture and the words agree."""
    facts = list(claim.facts())
    squares = dict.fromkeys(fact.square for fact in facts if isinstance(fact, PieceOn | Place))
    arrows = dict.fromkeys(arrow for fact in facts for arrow in _arrows(fact, player))
    return Finding(tuple(dict.fromkeys(kinds)), claim, line, ply, tuple(squares), tuple(arrows))


def _arrows(fact: object, player: chess.Color) -> Iterator[Arrow]:
    if isinstance(fact, Quote):
        color = "green" if fact.board.turn == player else "red"
        yield from (Arrow(move.from_square, move.to_square, color) for move in fact.moves[::2])
    elif isinstance(fact, PieceOn) and fact.attacker is not None:
        yield Arrow(fact.attacker, fact.square, "yellow")
