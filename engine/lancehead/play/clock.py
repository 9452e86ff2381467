"""The chess clock, for a person's game and a match alike."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

import chess
import chess.engine

from lancehead.errors import InputError

MAX_SECONDS = 1_000_000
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


class Clock(NamedTuple):
    """One side's clock at the start of a turn. The turn's increment is on it already, as in FIDE's rules."""

    control: TimeControl
    left: float
    moves_made: int = 0

    @classmethod
    def start(cls, control: TimeControl) -> "Clock":
        return cls(control, control.seconds + control.increment)

    @property
    def moves_to_go(self) -> int | None:
        """The moves until the next period's time is added, if there are periods."""
        period = self.control.moves
        return period - self.moves_made % period if period else None

    def after(self, seconds: float) -> "Clock":
        """The clock after a move that took so long."""
        added = self.control.increment + (self.control.seconds if self.moves_to_go == 1 else 0)
        return Clock(self.control, max(0.0, self.left - seconds) + added, self.moves_made + 1)


def search_limit(clocks: Mapping[chess.Color, Clock], mover: chess.Color) -> chess.engine.Limit:
    """What to tell the engine that is to move. It expects two clocks, so a side without one is given the mover's."""
    white, black = (clocks.get(side, clocks[mover]) for side in (chess.WHITE, chess.BLACK))
    return chess.engine.Limit(
        white_clock=white.left,
        black_clock=black.left,
        white_inc=white.control.increment or None,
        black_inc=black.control.increment or None,
        remaining_moves=clocks[mover].moves_to_go,
    )
