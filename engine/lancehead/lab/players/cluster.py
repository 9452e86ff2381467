"""Workers on a Dask cluster. Only this module imports Dask, which is optional."""

import logging
import threading
import time
from collections.abc import Generator, Iterator
from concurrent.futures import CancelledError
from contextlib import suppress
from itertools import islice
from queue import Empty, SimpleQueue
from typing import Any

import distributed

from lancehead.errors import InputError
from lancehead.files.progress import announce
from lancehead.lab.players.pool import EnginePool, Job, PoolClosedError, Result, Task

CONNECT_SECONDS = 10
POLL_SECONDS = 1.0
JOBS_PER_THREAD = 2  # the spare one saves a worker from waiting for the network


def run_on_cluster(
    task: Task[Job, Result], jobs: Iterator[Job], concurrency: int | None, address: str
) -> Generator[Result, None, None]:
    for logger in ("distributed", "distributed.client"):  # their failures reach the user as one line, below
        logging.getLogger(logger).setLevel(logging.CRITICAL)
    try:
        client = distributed.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise InputError(f"cannot reach a Dask scheduler at {address!r}: {error}") from None
    with client:
        try:
            yield from _keep_busy(client, task, jobs, concurrency)
        except distributed.KilledWorker:
            raise InputError("several Dask workers died on the same job; see their logs") from None
        except (CancelledError, PoolClosedError, ConnectionError):
            raise InputError(f"lost the Dask scheduler at {address!r}") from None


def _keep_busy(client: Any, task: Task[Job, Result], jobs: Iterator[Job], concurrency: int | None) -> Iterator[Result]:
    pending: set[Any] = set()
    finished: SimpleQueue[Any] = SimpleQueue()
    threads = None
    while True:
        if client.status != "running":
            raise ConnectionError
        before, threads = threads, _count_threads(client)
        if not threads and before != 0:
            announce("waiting for a Dask worker")
        room = (concurrency or JOBS_PER_THREAD * max(threads, 1)) - len(pending)
        for job in islice(jobs, max(room, 0)):
            future = client.submit(_run_job, client.id, _Parcel(task, job), pure=False)
            future.add_done_callback(finished.put)
            pending.add(future)
        if not pending:
            return
        with suppress(Empty):
            future = finished.get(timeout=POLL_SECONDS)
            pending.remove(future)
            yield future.result()


def _count_threads(client: Any) -> int:
    try:
        return sum(client.nthreads().values())
    except OSError as error:
        raise ConnectionError from error


class _Parcel:
    """Hides a job from Dask, which would search its tuples and dataclasses for tasks and rebuild them."""

    def __init__(self, task: Task[Any, Any], job: object) -> None:
        self.task = task
        self.job = job


# The rest runs on the workers, which keep a pool for each client and thread.

_pools: dict[tuple[str, int], EnginePool] = {}


def _run_job(client_id: str, parcel: _Parcel) -> Any:
    key = client_id, threading.get_ident()
    if (pool := _pools.get(key)) is None:
        own_client = distributed.get_client()
        pool = _pools[key] = EnginePool()
        threading.Thread(target=_close_after_client, args=(own_client, key), daemon=True).start()
    return pool.run(parcel.task, parcel.job)


def _close_after_client(own_client: Any, key: tuple[str, int]) -> None:
    """A killed client cannot say goodbye, so ask the scheduler whether it is still there."""
    try:
        with suppress(Exception):  # without a scheduler, the client is as good as gone
            while own_client.run_on_scheduler(_is_connected, key[0]):
                time.sleep(POLL_SECONDS)
    finally:
        _pools.pop(key).close()


def _is_connected(client_id: str, dask_scheduler: Any) -> bool:
    return client_id in dask_scheduler.clients
