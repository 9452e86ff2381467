"""What ends a search: its limits, and signals from another thread."""

import threading
import time
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import chess

LONGEST_SLEEP = 0.1  # on Windows, Ctrl-C does not end a wait


@dataclass(frozen=True)
class Limits:
    """None means no limit. Times are in seconds, and the clock is that of the side to move."""

    depth: int | None = None
    nodes: int | None = None
    mate: int | None = None
    move_time: float | None = None
    clock: float | None = None
    increment: float = 0.0
    moves_to_go: int | None = None
    infinite: bool = False  # the result is held back until `stop`
    root_moves: "Sequence[chess.Move]" = ()  # legal moves; none means all

    @property
    def is_timed(self) -> bool:
        return not self.infinite and (self.move_time is not None or self.clock is not None)


class Control:
    """Made before its search starts and never reset, so that no signal is lost, however early it comes."""

    def __init__(self, pondering: bool = False) -> None:
        self.began = time.perf_counter()
        self.on_clock_since = None if pondering else self.began
        self.stopped = False
        self._changed = threading.Event()

    @property
    def pondering(self) -> bool:
        return self.on_clock_since is None

    def elapsed(self) -> float:
        return time.perf_counter() - self.began

    def stop(self) -> None:
        self.stopped = True
        self.wake()

    def ponder_hit(self) -> None:
        if self.pondering:
            self.on_clock_since = time.perf_counter()
            self.wake()

    def holds_result(self, infinite: bool) -> bool:
        """Whether a finished search must still wait, since the protocol forbids an early answer."""
        return (infinite or self.pondering) and not self.stopped

    def hold_result(self, infinite: bool) -> None:
        while self.holds_result(infinite):
            self.sleep(LONGEST_SLEEP)

    def wake(self) -> None:
        self._changed.set()

    def sleep(self, seconds: float) -> None:
        """For at most this long. Look at the state again afterwards."""
        self._changed.wait(min(max(seconds, 0), LONGEST_SLEEP))
        self._changed.clear()
