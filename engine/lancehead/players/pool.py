"""The engines of one worker, which live on from job to job."""

import asyncio
import sys
import threading
from collections.abc import Awaitable, Callable
from typing import TypeVar

from lancehead.players.guard import Guard
from lancehead.players.process import Engine, EngineSpec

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
        self._engines: dict[EngineSpec, Engine] = {}
        self._busy = threading.Lock()
        self._closed = False

    def run(self, task: Task[Job, Result], job: Job) -> Result:
        with self._busy:
            self._check_open()
            try:
                return self._loop.run_until_complete(task(self, job))
            finally:
                self._check_open()

    async def engines(self, *specs: EngineSpec) -> list[Engine]:
        """The engines for a job, started if need be. Those that it does not need are closed."""
        for engine in list(self._engines.values()):
            if engine.spec not in specs or not engine.running:
                await self.discard(engine)
        for spec in specs:
            if spec not in self._engines:
                await self._start(spec)
        return [self._engines[spec] for spec in specs]

    async def discard(self, engine: Engine) -> None:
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
                self._loop.run_until_complete(self.engines())
                self._loop.close()
                self._guard.close()

    async def _start(self, spec: EngineSpec) -> None:
        engine = self._engines[spec] = Engine(spec, self._guard)
        try:
            await engine.launch()
            self._check_open()
            await engine.prepare()
        except Exception:
            await self.discard(engine)
            raise

    def _check_open(self) -> None:
        if self._closed:
            raise PoolClosedError
