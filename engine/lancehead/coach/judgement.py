"""The coach's verdict on one move."""

from typing import NamedTuple

import chess

from lancehead.coach.findings import UNEXPLAINED, Arrow, Finding
from lancehead.coach.lines import Line
from lancehead.coach.marks import BEST, SOUND, Mark
from lancehead.coach.wording import move_text
from lancehead.formats import notebook


class Judgement(NamedTuple):
    mark: Mark
    finding: Finding
    played: Line  # the move, and the best play after it
    better: Line | None = None  # only for an error
    preferred: Line | None = None  # only for a sound move that is not the engine's choice

    @property
    def best(self) -> Line:
        """The engine's own line, whatever the mark."""
        return self.better or self.preferred or self.played

    @property
    def kind(self) -> str:
        return self.finding.kinds[0]

    @property
    def kinds(self) -> tuple[str, ...]:
        return self.finding.kinds

    @property
    def squares(self) -> tuple[chess.Square, ...]:
        return self.finding.squares

    @property
    def arrows(self) -> tuple[Arrow, ...]:
        return self.finding.arrows

    @property
    def sentence(self) -> str:
        return self.finding.sentence

    @property
    def claim(self) -> str:
        """The sentence without its full stop. Empty if no cause could be shown."""
        return "" if self.kind == UNEXPLAINED else self.sentence[:-1]

    @property
    def verdict(self) -> str:
        """As in "12.Nh4?? is a blunder. Misses 12.Nxd6, which wins the queen."."""
        name = self.mark.name
        what = {BEST: "the best move", SOUND: "sound"}.get(self.mark, f"{'an' if name[0] in 'aeiou' else 'a'} {name}")
        return f"{move_text(self.played.board, self.played.moves[0])}{self.mark.symbol} is {what}. {self.sentence}"

    @property
    def chances_lost(self) -> float:
        return self.better.chances - self.played.chances if self.better else 0.0

    def __str__(self) -> str:
        return self.sentence

    def _repr_html_(self) -> str:
        """For a notebook: the board with the squares and arrows, the verdict and the lines."""
        position = self.finding.line.cut(self.finding.ply).end()
        picture = notebook.board(position, self.played.board.turn, self.squares, self.arrows)
        lines = (("Played", self.played), ("Better", self.better), ("Best", self.preferred))
        return picture + notebook.paragraph(self.verdict, *(f"{name}: {each}" for name, each in lines if each))
