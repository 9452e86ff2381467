"""The score of a match. Games count from 0; 2n and 2n + 1 share an opening, and the first engine starts as White."""

from collections import Counter
from dataclasses import dataclass

import chess

from lancehead.players.player import Fault

_WHITE_HALF_POINTS = {"0-1": 0, "1/2-1/2": 1, "1-0": 2}


def seat_of(number: int, side: chess.Color) -> int:
    """Which engine, 0 or 1, plays a side in a game."""
    return (number + (side == chess.BLACK)) % 2


@dataclass(frozen=True)
class Outcome:
    """What the score needs to know of a game, whether just played or read back."""

    number: int
    white: str
    black: str
    result: str
    fault: Fault | None = None
    culprit: chess.Color | None = None


class Tally:
    """Counts from the first engine's side."""

    def __init__(self, names: tuple[str, str]) -> None:
        self.names = names
        self.pairs = [0] * 5
        self.faults: tuple[Counter[Fault], Counter[Fault]] = (Counter(), Counter())
        self.half_points: dict[int, int] = {}
        self._results = [0] * 3

    @property
    def games(self) -> int:
        return len(self.half_points)

    @property
    def wins_draws_losses(self) -> tuple[int, int, int]:
        losses, draws, wins = self._results
        return wins, draws, losses

    def add(self, outcome: Outcome) -> None:
        half_points = _WHITE_HALF_POINTS[outcome.result]
        self.names = outcome.white, outcome.black
        if seat_of(outcome.number, chess.WHITE) == 1:
            half_points = 2 - half_points
            self.names = outcome.black, outcome.white
        self.half_points[outcome.number] = half_points
        self._results[half_points] += 1
        if (partner := self.half_points.get(outcome.number ^ 1)) is not None:
            self.pairs[half_points + partner] += 1
        if outcome.fault and outcome.culprit is not None:
            self.faults[seat_of(outcome.number, outcome.culprit)][outcome.fault] += 1
