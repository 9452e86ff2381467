"""Workers on this machine. Each is a process: threads would wait for one another on the engines' time."""

import multiprocessing
import os
import signal
import threading
import time
from collections import deque
from collections.abc import Generator, Iterator
from contextlib import closing, contextmanager, suppress
from itertools import islice
from multiprocessing.connection import Connection, wait
from typing import Any

from lancehead.errors import InputError
from lancehead.files.progress import Display, current_display, show_on
from lancehead.lab.players.pool import EnginePool, Job, PoolClosedError, Result, Task

MAX_ATTEMPTS = 3
EXIT_SECONDS = 5.0
_PIPES_AT_ONCE = 60  # before Python 3.13, Windows waits on 63 at most
_POLL_SECONDS = 0.005
_SAFE_PATH = "PYTHONSAFEPATH"


def run_locally(task: Task[Job, Result], jobs: Iterator[Job], concurrency: int) -> Generator[Result, None, None]:
    workers: list[_Worker] = []
    idle: list[_Worker] = []
    busy: dict[Any, tuple[_Worker, Job, int]] = {}
    waiting: deque[tuple[Job, int]] = deque()
    try:
        while True:
            waiting.extend((job, 1) for job in islice(jobs, concurrency - len(busy) - len(waiting)))
            while waiting:
                if not idle:
                    workers.append(_Worker(task))
                    idle.append(workers[-1])
                worker = idle.pop()
                job, attempt = waiting.popleft()
                busy[worker.pipe] = worker, job, attempt
                with suppress(OSError):  # a dead worker is noticed below
                    worker.pipe.send(job)
            if not busy:
                return
            for pipe in _wait_for_any(list(busy)):
                worker, job, attempt = busy.pop(pipe)
                try:
                    result, error = worker.pipe.recv()
                except (EOFError, OSError):
                    if attempt == MAX_ATTEMPTS:
                        raise InputError(f"a worker process died {attempt} times on the same job") from None
                    waiting.append((job, attempt + 1))
                    continue
                if error:
                    raise error
                idle.append(worker)
                yield result
    finally:
        for worker in workers:
            worker.pipe.close()
        for worker in workers:
            worker.process.join(EXIT_SECONDS)
            worker.process.kill()


def _wait_for_any(pipes: list[Any]) -> list[Any]:
    """Those that can be read."""
    if len(pipes) <= _PIPES_AT_ONCE:
        return wait(pipes)
    groups = [pipes[start : start + _PIPES_AT_ONCE] for start in range(0, len(pipes), _PIPES_AT_ONCE)]
    while not (ready := [pipe for group in groups for pipe in wait(group, timeout=0)]):
        time.sleep(_POLL_SECONDS)
    return ready


class _Worker:
    def __init__(self, task: Task[Job, Result]) -> None:
        context = multiprocessing.get_context("spawn")
        self.pipe, far_end = context.Pipe()
        handed_down = (task, far_end, os.environ.get(_SAFE_PATH), current_display())
        self.process = context.Process(target=_serve, args=handed_down, daemon=True)
        with _ignoring_interrupts(), _safe_path(), far_end:
            self.process.start()


@contextmanager
def _safe_path() -> Iterator[None]:
    """Like `python -P`, which multiprocessing cannot be given: a child imports nothing from the current folder."""
    users_own = os.environ.get(_SAFE_PATH)
    _set_safe_path("1")
    try:
        yield
    finally:
        _set_safe_path(users_own)


def _set_safe_path(value: str | None) -> None:
    if value is None:
        os.environ.pop(_SAFE_PATH, None)
    else:
        os.environ[_SAFE_PATH] = value


@contextmanager
def _ignoring_interrupts() -> Iterator[None]:
    """Ctrl-C reaches the whole process group. A child that is born ignoring it leaves the tidying up to its parent."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)


def _serve(task: Task[Job, Result], pipe: Connection, users_safe_path: str | None, display: Display) -> None:
    """Jobs run in a second thread, so this one sees at once when the pipe closes, however the parent has ended."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Windows does not hand this down
    _set_safe_path(users_safe_path)  # an engine that is a Python script must still find its own modules
    show_on(display)
    with closing(EnginePool()) as pool, suppress(EOFError, OSError):
        while True:
            threading.Thread(target=_answer, args=(pool, task, pipe.recv(), pipe), daemon=True).start()


def _answer(pool: EnginePool, task: Task[Job, Result], job: Job, pipe: Connection) -> None:
    answer: tuple[Result | None, Exception | None]
    try:
        answer = pool.run(task, job), None
    except PoolClosedError:
        return
    except Exception as error:
        answer = None, error
    with suppress(OSError):
        try:
            pipe.send(answer)
        except Exception as error:  # it cannot be pickled, and the parent must not wait for ever
            pipe.send((None, error))
