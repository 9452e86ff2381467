"""How long an engine may think: a clock, or a fixed time, depth or node count for each move."""

from dataclasses import dataclass

import chess
import chess.engine

from lancehead.play.clock import Clock, TimeControl, search_limit

LATE_SECONDS = 1.0  # by which a fixed time may be overrun: engines aim at it rather than below it
HANG_SECONDS = 2.0  # an engine that is this late has hung


@dataclass(frozen=True)
class Limit:
    """Set one of the first four."""

    clock: TimeControl | None = None
    seconds: float | None = None
    depth: int | None = None
    nodes: int | None = None
    margin: float = 0.0
    """By which time may be overrun without a loss."""
    timeout: float = 60.0
    """After which a search to a depth or node count has hung."""

    def __str__(self) -> str:
        if self.clock:
            return str(self.clock)
        if self.seconds:
            return f"{self.seconds:g} s a move"
        return f"depth {self.depth}" if self.depth else f"{self.nodes} nodes"


class Clocks:
    """Both sides' time during one game."""

    def __init__(self, limit: Limit, black_limit: Limit | None = None) -> None:
        self._limits = {chess.WHITE: limit, chess.BLACK: black_limit or limit}
        self._clocks = {side: Clock.start(own.clock) for side, own in self._limits.items() if own.clock}

    def go(self, side: chess.Color) -> chess.engine.Limit:
        """What to tell the engine that is to move."""
        if side in self._clocks:
            return search_limit(self._clocks, side)
        limit = self._limits[side]
        return chess.engine.Limit(time=limit.seconds, depth=limit.depth, nodes=limit.nodes)

    def patience(self, side: chess.Color) -> float:
        """How long to wait for the move at all."""
        allowance = self._allowance(side)
        return self._limits[side].timeout if allowance is None else allowance + HANG_SECONDS

    def overrun(self, side: chess.Color, seconds: float) -> float:
        """By how much a move that took so long was too late; 0 if it was in time."""
        allowance = self._allowance(side)
        return 0.0 if allowance is None else max(0.0, seconds - allowance)

    def charge(self, side: chess.Color, seconds: float) -> None:
        if clock := self._clocks.get(side):
            self._clocks[side] = clock.after(seconds)

    def _allowance(self, side: chess.Color) -> float | None:
        limit = self._limits[side]
        if limit.clock:
            return self._clocks[side].left + limit.margin
        return limit.seconds + LATE_SECONDS + limit.margin if limit.seconds else None
