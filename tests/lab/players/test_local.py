import multiprocessing
import threading
from contextlib import suppress
from multiprocessing.connection import wait
from unittest.mock import Mock

from lancehead.lab.players import local

WORKERS = 130


def test_more_workers_than_windows_can_wait_on_at_once(monkeypatch):
    all_busy = threading.Barrier(WORKERS, timeout=60)

    def wait_as_on_windows(pipes, timeout=None):
        if len(pipes) > 63:
            raise ValueError("need at most 63 handles")
        return wait(pipes, timeout)

    def serve(pipe):
        with pipe, suppress(EOFError):
            while True:
                job = pipe.recv()
                all_busy.wait()
                pipe.send((-job, None))

    def worker_in_a_thread(task):
        near_end, far_end = multiprocessing.Pipe()
        threading.Thread(target=serve, args=(far_end,), daemon=True).start()
        return Mock(pipe=near_end)

    monkeypatch.setattr(local, "wait", wait_as_on_windows)
    monkeypatch.setattr(local, "_Worker", worker_in_a_thread)
    jobs = range(2 * WORKERS)
    assert sorted(local.run_locally(None, iter(jobs), WORKERS), reverse=True) == [-job for job in jobs]
