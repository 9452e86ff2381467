"""Runs jobs that need engines, here or on a Dask cluster. It knows nothing of what the jobs are."""

from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from importlib.util import find_spec

from lancehead.errors import InputError
from lancehead.lab.players.local import run_locally
from lancehead.lab.players.pool import Job, Result, Task


@contextmanager
def running(
    task: Task[Job, Result], jobs: Iterable[Job], concurrency: int | None = None, scheduler: str | None = None
) -> Iterator[Iterator[Result]]:
    """Give the results of `await task(pool, job)` as they finish, one for each job, in no fixed order.

    Jobs are drawn only as workers come free, so they may be endless. A job whose worker dies is run again. Leaving the
    block gives up the jobs in progress and ends every engine. `concurrency` defaults to 1, or to the whole cluster.
    """
    if scheduler is None:
        results = run_locally(task, iter(jobs), concurrency or 1)
    elif find_spec("distributed"):
        from lancehead.lab.players.cluster import run_on_cluster

        results = run_on_cluster(task, iter(jobs), concurrency, scheduler)
    else:
        raise InputError("--scheduler needs Dask, which the extra 'cluster' installs: pip install '.[cluster]'")
    with closing(results):
        yield results
