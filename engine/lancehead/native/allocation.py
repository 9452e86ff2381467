"""Large, zeroed, page-aligned blocks of memory for the compiled code."""

import ctypes
import mmap
from contextlib import suppress
from pathlib import Path
from typing import Any

from lancehead.compiled.memory import clear, size_of

MEGABYTE = 1 << 20
_HUGE_PAGE = 2 * MEGABYTE
_ALWAYS_AFFORDABLE = 64 * MEGABYTE
_CONTAINER_LIMIT = Path("/sys/fs/cgroup/memory.max")


def allocate(ctype: Any) -> Any:
    """One `ctype` in memory of its own, freed with its last reference. Raises MemoryError if there is no room."""
    size = size_of(ctype)
    # Many systems grant any amount, and kill the process when it is used.
    if size > _ALWAYS_AFFORDABLE and size > (room := _available_memory()):
        raise MemoryError(f"only {room // MEGABYTE} MB are available")
    try:
        private = {"flags": mmap.MAP_PRIVATE} if hasattr(mmap, "MAP_PRIVATE") else {}
        block = mmap.mmap(-1, size + 2 * _HUGE_PAGE, **private)
    except (OSError, OverflowError) as error:
        raise MemoryError("the system refused the memory") from error
    if hasattr(mmap, "MADV_HUGEPAGE"):  # with small pages, nearly every table probe also misses the TLB
        with suppress(OSError):
            block.madvise(mmap.MADV_HUGEPAGE)
    padding = -ctypes.addressof(ctypes.c_char.from_buffer(block)) % _HUGE_PAGE
    allocated = ctype.from_buffer(block, padding)
    clear(allocated)  # take the page faults now, rather than on the clock
    return allocated


def allocate_array(item: Any, length: int) -> Any:
    return allocate(item * length)


def _available_memory() -> int:
    import psutil  # slow to import, and small tables do without

    available = int(psutil.virtual_memory().available)
    with suppress(OSError, ValueError):
        available = min(available, int(_CONTAINER_LIMIT.read_text()) - psutil.Process().memory_info().rss)
    return available
