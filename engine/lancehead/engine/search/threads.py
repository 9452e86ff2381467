"""Starts the engine's threads, and counts the cores for them."""

import os
import threading
from collections.abc import Callable
from typing import TypeVarTuple

_Arguments = TypeVarTuple("_Arguments")


def core_count() -> int:
    """Those that this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def start_thread(work: Callable[[*_Arguments], object], *arguments: *_Arguments) -> threading.Thread:
    """A daemon, so that it never keeps the program from ending. Raises MemoryError if there is no room for it."""
    thread = threading.Thread(target=work, args=arguments, daemon=True)
    try:
        thread.start()
    except RuntimeError:
        raise MemoryError("the system refused another thread") from None
    return thread
