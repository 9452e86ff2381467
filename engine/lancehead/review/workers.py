"""Works on several games at once. Threads will do, since an engine searches without the GIL."""

from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from queue import SimpleQueue
from typing import TypeVar

from lancehead.engine.library import Engine
from lancehead.errors import InputError

Job = TypeVar("Job")
Result = TypeVar("Result")

_JOBS_PER_WORKER = 3  # so that one long game does not leave the other workers idle
_POLL_SECONDS = 0.2  # Windows hears Ctrl-C only between waits


def in_order(
    work: Callable[[Engine, Job], Result], jobs: Iterable[Job], start_engine: Callable[[], Engine], workers: int
) -> Generator[Result, None, None]:
    """Yield each job's result in turn. If `jobs` fails, those before the fault are finished first."""
    engines: list[Engine] = []
    idle: SimpleQueue[Engine] = SimpleQueue()
    pending: deque[Future[Result]] = deque()

    def run(job: Job) -> Result:
        engine = idle.get()
        try:
            return work(engine, job)
        finally:
            idle.put(engine)

    def finished(leaving: int) -> Generator[Result, None, None]:
        while pending and (len(pending) > leaving or pending[0].done()):
            if wait([pending[0]], _POLL_SECONDS).done:
                yield pending.popleft().result()

    pool = ThreadPoolExecutor(workers)
    try:
        try:
            for job in jobs:
                if len(engines) < workers:
                    engines.append(start_engine())
                    idle.put(engines[-1])
                pending.append(pool.submit(run, job))
                yield from finished(leaving=_JOBS_PER_WORKER * workers)
        except InputError:
            yield from finished(leaving=0)
            raise
        yield from finished(leaving=0)
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
        for engine in engines:
            engine.close()
        pool.shutdown()
