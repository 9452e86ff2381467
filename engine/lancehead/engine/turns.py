"""Decides which call has an engine. Calls take turns, but an analysis gives way to whichever comes next."""

import math
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from chess.engine import EngineTerminatedError

from lancehead.search.limits import LONGEST_SLEEP, Control


class Turns:
    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._holder: Control | None = None
        self._gives_way = self._is_closed = False

    @contextmanager
    def take(self, gives_way: bool = False, timeout: float | None = None) -> Iterator[Control]:
        """Wait until the engine is free. What ends the turn early does so through the `Control`."""
        deadline = time.monotonic() + (math.inf if timeout is None else timeout)
        control = None
        try:
            with self._changed:
                while self._holder and not self._is_closed:
                    if self._gives_way:
                        self._holder.stop()
                    elif time.monotonic() >= deadline:
                        raise TimeoutError(f"the engine is still busy after {timeout} seconds")
                    self._changed.wait(LONGEST_SLEEP)
                self.check_open()
                control = Control()
                self._holder, self._gives_way = control, gives_way
            yield control
        finally:
            with self._changed:
                if self._holder is control:
                    self._holder = None
                    self._changed.notify_all()

    def check_open(self) -> None:
        if self._is_closed:
            raise EngineTerminatedError("the engine is closed")

    def close(self) -> None:
        """End the present turn, and refuse all others."""
        with self._changed:
            self._is_closed = True
            while self._holder:
                self._holder.stop()
                self._changed.wait(LONGEST_SLEEP)
