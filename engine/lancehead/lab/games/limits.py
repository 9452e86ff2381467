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

    def __init__(self, limit: Limit, black_limit: Limit | None = None) -> None:
        self._limits = {chess.WHITE: limit, chess.BLACK: black_limit or limit}
        self._controls = {side: own.clock for side, own in self._limits.items() if own.clock}
        self._left = {side: control.seconds + control.increment for side, control in self._controls.items()}
        self._moves = dict.fromkeys(chess.COLORS, 0)

    def go(self, side: chess.Color) -> chess.engine.Limit:
        """What to tell the engine that is to move."""
        limit = self._limits[side]
        if not (control := limit.clock):
            return chess.engine.Limit(time=limit.seconds, depth=limit.depth, nodes=limit.nodes)
        # Engines expect two clocks, so an opponent that has none is shown with the mover's.
        white, black = (shown if shown in self._controls else side for shown in (chess.WHITE, chess.BLACK))
        return chess.engine.Limit(
            white_clock=self._left[white],
            black_clock=self._left[black],
            white_inc=self._controls[white].increment or None,
            black_inc=self._controls[black].increment or None,
            remaining_moves=control.moves - self._moves[side] % control.moves if control.moves else None,
        )

    def patience(self, side: chess.Color) -> float:
        """How long to wait for the move at all."""
        allowance = self._allowance(side)
        return self._limits[side].timeout if allowance is None else allowance + HANG_SECONDS

    def overrun(self, side: chess.Color, seconds: float) -> float:
        """By how much a move that took so long was too late; 0 if it was in time."""
        allowance = self._allowance(side)
        return 0.0 if allowance is None else max(0.0, seconds - allowance)

    def charge(self, side: chess.Color, seconds: float) -> None:
        if control := self._controls.get(side):
            self._moves[side] += 1
            self._left[side] = max(0.0, self._left[side] - seconds) + control.increment
            if control.moves and self._moves[side] % control.moves == 0:
                self._left[side] += control.seconds

    def _allowance(self, side: chess.Color) -> float | None:
        limit = self._limits[side]
        if limit.clock:
            return self._left[side] + limit.margin
        return limit.seconds + LATE_SECONDS + limit.margin if limit.seconds else None
