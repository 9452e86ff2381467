"""How long an engine may think: a clock, or a fixed time, depth or node count for each move."""

import re
from dataclasses import dataclass

import chess
import chess.engine

from lancehead.errors import InputError

MAX_SECONDS = 1_000_000
LATE_SECONDS = 1.0  # by which a fixed time may be overrun: engines aim at it rather than below it
HANG_SECONDS = 2.0  # an engine that is this late has hung
_SECONDS = r"[0-9]{1,9}(?:\.[0-9]*)?|\.[0-9]+"
_TIME_CONTROL = re.compile(rf"(?:([0-9]{{1,4}})/)?(?:([0-9]{{1,6}}):)?({_SECONDS})(?:\+({_SECONDS}))?")


@dataclass(frozen=True)
class TimeControl:
    seconds: float
    increment: float = 0.0
    moves: int | None = None
    """After so many moves, `seconds` is added again."""

    @classmethod
    def parse(cls, text: str) -> "TimeControl":
        """Read `[MOVES/][MINUTES:]SECONDS[+INCREMENT]`."""
        if not (parts := _TIME_CONTROL.fullmatch(text.strip())):
            raise InputError(f"bad time control {text!r}: write it in seconds, as in 5+0.05, 40/60 or 2:30+1")
        moves, minutes, seconds, increment = parts.groups()
        control = cls(60 * int(minutes or 0) + float(seconds), float(increment or 0), int(moves) if moves else None)
        if control.moves == 0:
            raise InputError(f"bad time control {text!r}: a period needs at least one move")
        if not 0.001 <= control.seconds + control.increment <= MAX_SECONDS:
            raise InputError(f"bad time control {text!r}: the time must be from 0.001 to {MAX_SECONDS:,} seconds")
        return control

    def __str__(self) -> str:
        period = f"{self.moves}/" if self.moves else ""
        increment = f"+{self.increment:.10g}" if self.increment else ""
        return f"{period}{self.seconds:.10g}{increment}"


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

    def __init__(self, limit: Limit) -> None:
        self._limit = limit
        start = limit.clock.seconds + limit.clock.increment if limit.clock else 0.0
        self._left = dict.fromkeys(chess.COLORS, start)
        self._moves = dict.fromkeys(chess.COLORS, 0)

    def go(self, side: chess.Color) -> chess.engine.Limit:
        """What to tell the engine that is to move."""
        if not (control := self._limit.clock):
            return chess.engine.Limit(time=self._limit.seconds, depth=self._limit.depth, nodes=self._limit.nodes)
        return chess.engine.Limit(
            white_clock=self._left[chess.WHITE],
            black_clock=self._left[chess.BLACK],
            white_inc=control.increment or None,
            black_inc=control.increment or None,
            remaining_moves=control.moves - self._moves[side] % control.moves if control.moves else None,
        )

    def patience(self, side: chess.Color) -> float:
        """How long to wait for the move at all."""
        allowance = self._allowance(side)
        return self._limit.timeout if allowance is None else allowance + HANG_SECONDS

    def overrun(self, side: chess.Color, seconds: float) -> float:
        """By how much a move that took so long was too late; 0 if it was in time."""
        allowance = self._allowance(side)
        return 0.0 if allowance is None else max(0.0, seconds - allowance)

    def charge(self, side: chess.Color, seconds: float) -> None:
        if control := self._limit.clock:
            self._moves[side] += 1
            self._left[side] = max(0.0, self._left[side] - seconds) + control.increment
            if control.moves and self._moves[side] % control.moves == 0:
                self._left[side] += control.seconds

    def _allowance(self, side: chess.Color) -> float | None:
        if self._limit.clock:
            return self._left[side] + self._limit.margin
        return self._limit.seconds + LATE_SECONDS + self._limit.margin if self._limit.seconds else None
