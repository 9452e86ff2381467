"""Decides which call has an engine. Calls take turns, but an analysis gives way to whichever comes next."""

import math
import threading
import time
from collections.abc import Iterator
from concurrent.futures import CancelledError, Future
from contextlib import contextmanager

from chess.engine import EngineTerminatedError

from lancehead.engine.cancellation import CALLER
from lancehead.engine.search.limits import LONGEST_SLEEP, Control


class Turns:
    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._holder: Control | None = None
        self._gives_way = self._is_closed = False

    @contextmanager
    def take(self, gives_way: bool = False, timeout: float | None = None) -> Iterator[Control]:
        """Wait until the engine is free. What ends the turn early does so through the `Control`."""
        deadline = time.monotonic() + (math.inf if timeout is None else timeout)
        control, caller = None, CALLER.get() or Future()
        try:
            with self._changed:
                while self._holder:
                    self._check_wanted(caller)
                    if self._gives_way:
                        self._holder.stop()
                    elif time.monotonic() >= deadline:
                        raise TimeoutError(f"the engine is still busy after {timeout} seconds")
                    self._changed.wait(LONGEST_SLEEP)
                self._check_wanted(caller)
                control = Control()
                self._holder, self._gives_way = control, gives_way
            caller.add_done_callback(lambda _: control.stop())
            yield control
            if control.stopped:  # a search that was cut short must not pass for a whole one
                self._check_wanted(caller)
        finally:
            with self._changed:
                if self._holder is control:
                    self._holder = None
                    self._changed.notify_all()

    def close(self) -> None:
        """End the present turn, and refuse all others."""
        with self._changed:
            self._is_closed = True
            while self._holder:
                self._holder.stop()
                self._changed.wait(LONGEST_SLEEP)

    def check_open(self) -> None:
        if self._is_closed:
            raise EngineTerminatedError("the engine is closed")

    def _check_wanted(self, caller: Future[None]) -> None:
        self.check_open()
        if caller.cancelled():
            raise CancelledError
