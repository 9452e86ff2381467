"""What the engine does while it has no machine code: it compiles in the background, and the stand-in plays."""

import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from lancehead.engine.search import stand_in
from lancehead.engine.search.parallel import Task
from lancehead.engine.search.reports import Report
from lancehead.engine.search.threads import start_thread
from lancehead.errors import InputError, describe
from lancehead.native import machine_code

_POLL_SECONDS = 0.05
_MARGIN_SECONDS = 0.005
_UNTIMED_NODES = 20_000  # about a second: the stand-in would need hours for a depth that is meant for the real search
_LONGEST_CAUSE = 400


class Fallback:
    def __init__(self, on_message: Callable[[str], object]) -> None:
        self._tell = on_message
        self._has_failed = False
        if not self._attempt(machine_code.load_if_cached) and not self._has_failed:
            self._tell("compiling the engine, once only")
            start_thread(self._attempt, partial(machine_code.load, on_message=on_message))

    @property
    def is_compiling(self) -> bool:
        return not (machine_code.is_loaded() or self._has_failed)

    def wait(self, gives_up: Callable[[], bool] = lambda: False) -> None:
        """Until compiling has ended, well or badly."""
        while self.is_compiling and not gives_up():
            time.sleep(_POLL_SECONDS)

    def require_machine_code(self, purpose: str, gives_up: Callable[[], bool] = lambda: False) -> None:
        """For work that the stand-in cannot do."""
        self.wait(gives_up)
        if not machine_code.is_loaded():
            raise InputError(f"{purpose} needs the compiled engine")

    def play(self, task: Task) -> Report | None:
        """The stand-in's answer, or None if the real search can take the task, perhaps after a wait."""
        limits, control, clock = task.limits, task.control, task.clock

        def is_urgent() -> bool:
            return control.stopped or (limits.is_timed and not control.pondering)

        def is_due() -> bool:
            return control.stopped or control.elapsed() >= clock.soft or clock.time_left() <= _MARGIN_SECONDS

        if self.is_compiling and not is_urgent():
            self._tell("waiting for the engine to be compiled")
        while self.is_compiling and not is_urgent():
            control.sleep(_POLL_SECONDS)
        if machine_code.is_loaded():
            return None
        state = "still being" if self.is_compiling else "not"
        self._tell(f"the engine is {state} compiled, so the textbook search plays this move")
        if not limits.is_timed:
            limits = replace(limits, nodes=min(limits.nodes or _UNTIMED_NODES, _UNTIMED_NODES))
        report = stand_in.search(
            task.board, limits, control, task.listener, lambda: is_due() or machine_code.is_loaded()
        )
        return None if machine_code.is_loaded() and not is_due() else report

    def _attempt(self, load: Callable[[], object]) -> bool:
        try:
            load()
        except Exception as error:
            self._tell(f"the engine cannot be compiled: {' '.join(describe(error).split())[:_LONGEST_CAUSE]}")
            self._has_failed = True
        return machine_code.is_loaded()
