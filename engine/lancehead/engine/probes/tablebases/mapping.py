"""Maps a file into memory, read-only, for compiled code. The mapping lasts as long as the array that is returned."""

import ctypes
import mmap
import os
import sys
import weakref
from functools import cache
from typing import Any, BinaryIO


def map_file(file: BinaryIO, size: int) -> Any:
    """The file may be closed afterwards."""
    return _map_with_handle(file, size) if sys.platform == "win32" else _map_without_handle(file, size)


def _map_with_handle(file: BinaryIO, size: int) -> Any:
    """Windows allows millions of handles. ctypes gives the address only of a writable buffer, so ask Python itself."""
    mapped = mmap.mmap(file.fileno(), size, access=mmap.ACCESS_READ)
    py_buffer = (ctypes.c_size_t * 16)()  # room for a Py_buffer, whose first field is the address
    ctypes.pythonapi.PyObject_GetBuffer(ctypes.py_object(mapped), py_buffer, 0)
    content = (ctypes.c_uint8 * size).from_address(py_buffer[0])
    ctypes.pythonapi.PyBuffer_Release(py_buffer)
    weakref.finalize(content, mapped.close).atexit = False  # a search may still be running at exit
    return content


def _map_without_handle(file: BinaryIO, size: int) -> Any:
    """Before Python 3.13 `mmap` keeps a descriptor for each file, and a process may have as few as 256."""
    assert sys.platform != "win32"
    libc = _libc()
    address = libc.mmap(None, size, mmap.PROT_READ, mmap.MAP_SHARED, file.fileno(), 0)
    if address == ctypes.c_void_p(-1).value:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
    libc.madvise(address, size, mmap.MADV_RANDOM)  # reading ahead would only push other pages out
    content = (ctypes.c_uint8 * size).from_address(address)
    weakref.finalize(content, libc.munmap, address, size).atexit = False
    return content


@cache
def _libc() -> ctypes.CDLL:
    libc = ctypes.CDLL(None, use_errno=True)
    region = (ctypes.c_void_p, ctypes.c_size_t)
    libc.mmap.argtypes = (*region, ctypes.c_int, ctypes.c_int, ctypes.c_int, ctypes.c_int64)
    libc.mmap.restype = ctypes.c_void_p
    libc.madvise.argtypes = (*region, ctypes.c_int)
    libc.munmap.argtypes = region
    return libc
