"""The server's engines. Each task has its own, so that none waits for another or reads its hash table."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from chess.engine import EngineTerminatedError, Limit

from lancehead.coach.coach import Coach
from lancehead.engine.library import Engine
from lancehead.engine.search.threads import core_count

_COACHING = Limit(depth=14, nodes=200_000)  # a verdict comes in about the time of a glance


class Starters(NamedTuple):
    for_lines: Callable[[], Engine]
    for_coach: Callable[[], Engine]
    for_opponent: Callable[[], Engine]


class Engines:
    def __init__(self, starters: Starters) -> None:
        self._starters = starters
        self._all: list[Engine] | None = []  # None once closed
        self._lock, self._coach_lock = threading.Lock(), threading.Lock()
        self.for_lines = self._add(starters.for_lines())
        self.for_coach = self.start_coach()

    def start_coach(self) -> Engine:
        return self._add(self._starters.for_coach())

    def start_opponent(self) -> Engine:
        return self._add(self._starters.for_opponent())

    @contextmanager
    def coach(self) -> Iterator[Coach]:
        """One question at a time, since each takes several searches."""
        with self._coach_lock:
            yield Coach(self.for_coach, _COACHING)

    def close(self) -> None:
        """End every search. The threads that wait for one get `EngineTerminatedError`."""
        with self._lock:
            engines, self._all = self._all or [], None
        for engine in engines:
            engine.close()

    def _add(self, engine: Engine) -> Engine:
        with self._lock:
            if self._all is None:
                engine.close()
                raise EngineTerminatedError("the server is closing")
            self._all.append(engine)
        return engine


def half_the_cores() -> int:
    """The browser needs the rest."""
    return max(1, core_count() // 2)
