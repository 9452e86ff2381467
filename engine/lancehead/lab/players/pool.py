"""The engines of one worker, which live on from job to job."""

import asyncio
import sys
import threading
from collections.abc import Awaitable, Callable
from typing import TypeVar

from lancehead.lab.players.command import IN_PROCESS
from lancehead.lab.players.guard import Guard
from lancehead.lab.players.player import EngineSpec, Player
from lancehead.lab.players.process import UciPlayer

MAX_ENGINES_KEPT = 8  # each holds on to its hash table

Job = TypeVar("Job")
Result = TypeVar("Result")
Task = Callable[["EnginePool", Job], Awaitable[Result]]
"""What workers run: a coroutine function at the top level of a module, so that it can be pickled."""


class PoolClosedError(Exception):
    """The job was given up. Its engines were killed, so whatever it found is worthless."""


class EnginePool:
    """Runs one job at a time, on an event loop of its own. `close` may come from another thread."""

    def __init__(self) -> None:
        if sys.platform == "win32":  # Dask makes another loop the default, which cannot start processes
            self._loop = asyncio.ProactorEventLoop()
        else:
            self._loop = asyncio.SelectorEventLoop()
        self._guard = Guard()
        self._engines: dict[EngineSpec, Player] = {}
        self._busy = threading.Lock()
        self._closed = False

    def run(self, task: Task[Job, Result], job: Job) -> Result:
        with self._busy:
            self._check_open()
            try:
                return self._loop.run_until_complete(task(self, job))
            finally:
                self._check_open()

    async def engines(self, *specs: EngineSpec) -> list[Player]:
        """The engines for a job, started if need be. Others stay while their seat is free and there is room."""
        seats = {spec.seat for spec in specs}
        for engine in reversed(list(self._engines.values())):
            is_in_the_way = engine.spec.seat in seats or len({*self._engines, *specs}) > MAX_ENGINES_KEPT
            if not engine.running or (is_in_the_way and engine.spec not in specs):
                await self.discard(engine)
        for spec in specs:
            if spec not in self._engines:
                await self._start(spec)
        return [self._engines[spec] for spec in specs]

    async def discard(self, engine: Player) -> None:
        """End an engine. The next job that needs it gets a new one."""
        await engine.close()
        del self._engines[engine.spec]

    def close(self) -> None:
        self._closed = True
        if self._busy.locked():
            for engine in list(self._engines.values()):
                engine.kill()
        with self._busy:
            if not self._loop.is_closed():
                for engine in list(self._engines.values()):
                    self._loop.run_until_complete(self.discard(engine))
                self._loop.close()
                self._guard.close()

    async def _start(self, spec: EngineSpec) -> None:
        engine = self._engines[spec] = self._player_for(spec)
        try:
            await engine.launch()
            self._check_open()
            await engine.prepare()
        except Exception:
            await self.discard(engine)
            raise

    def _player_for(self, spec: EngineSpec) -> Player:
        if spec.command != IN_PROCESS:
            return UciPlayer(spec, self._guard)
        from lancehead.lab.players.in_process import InProcessPlayer  # slow, and of no use to other engines

        return InProcessPlayer(spec)

    def _check_open(self) -> None:
        if self._closed:
            raise PoolClosedError
