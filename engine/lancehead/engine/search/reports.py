"""What a search tells its caller."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

import chess

from lancehead.compiled.search.values import DECISIVE, LONGEST_MATE, MATE, TABLEBASE_WIN
from lancehead.engine.evaluation.chances import FULL_MATERIAL, Wdl, curve_for
from lancehead.options import Settings

TABLEBASE_CENTIPAWNS = 20_000

Bound = Literal["exact", "lower", "upper"]


class Line(NamedTuple):
    """A principal variation. Its `value` is on the search's own scale, for the side to move."""

    moves: Sequence[chess.Move]
    value: int
    depth: int
    selective_depth: int
    bound: Bound = "exact"
    material: int = FULL_MATERIAL  # at the root, as `chances` counts it

    @property
    def mate(self) -> int | None:
        return moves_to_mate(self.value)

    @property
    def centipawns(self) -> int:
        """Scaled so that 100 wins half of the games. Meaningful when there is no `mate`."""
        if abs(self.value) < DECISIVE:
            return curve_for(self.material).centipawns(self.value)
        return self.value - (TABLEBASE_WIN - TABLEBASE_CENTIPAWNS) * (1 if self.value > 0 else -1)

    @property
    def wdl(self) -> Wdl:
        if not self.moves and self.mate is None:  # stalemate
            return Wdl(0, 1000, 0)
        return curve_for(self.material).wdl(self.value)


class Effort(NamedTuple):
    seconds: float
    nodes: int
    permille_full: int = 0
    tablebase_hits: int = 0

    @property
    def nodes_per_second(self) -> int:
        return int(self.nodes / max(self.seconds, 1e-6))


class Report(NamedTuple):
    lines: Sequence[Line]  # best first; a finished game has one, with no moves
    effort: Effort


class Listener:
    """Hears how a search is going, from the search's threads. By default it ignores everything."""

    def on_start(self, settings: Settings) -> None:
        """Before any report, with the options in force."""

    def on_report(self, report: Report) -> None:
        pass

    def on_current_move(self, move: chess.Move, number: int, depth: int, effort: Effort) -> None:
        """About once a second, in a long search."""


def moves_to_mate(value: int) -> int | None:
    """Negative if the side to move is the one mated, and 0 if it already is."""
    if abs(value) < LONGEST_MATE:
        return None
    return (MATE - value + 1) // 2 if value > 0 else -((MATE + value) // 2)
