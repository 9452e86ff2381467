"""Waits for a killed engine's children. The signal ends them only when they next run, and they are not ours to reap."""

import asyncio
import os
import sys
from contextlib import suppress

import psutil

_POLL_SECONDS = 0.005


async def wait_for_tree(leader: int, seconds: float) -> None:
    """Until nothing runs in the leader's process group, but no longer than this."""
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            while any(_runs_in_group(pid, leader) for pid in psutil.pids()):
                await asyncio.sleep(_POLL_SECONDS)


def _runs_in_group(pid: int, leader: int) -> bool:
    """A zombie has ended, and in a container it may never be reaped."""
    if sys.platform != "win32":  # which has no such groups
        with suppress(OSError, psutil.Error):
            return os.getpgid(pid) == leader and psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    return False
