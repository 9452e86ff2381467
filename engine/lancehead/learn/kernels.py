"""Trainers need floats, which the engine's dialect lacks, so their inner loops are ordinary numba."""

import ctypes
import math
from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numpy.typing import DTypeLike, NDArray

from lancehead.compiled.intrinsics import CACHE_LINE
from lancehead.native.allocation import allocate_array

F = TypeVar("F", bound=Callable[..., Any])
Floats = NDArray[np.float32]
_LARGE = 1 << 20
_OPTIONS = {"fastmath": {"reassoc", "contract", "arcp", "nsz"}, "error_model": "numpy", "nogil": True}


def kernel(function: F) -> F:
    """Sums may be reordered, so that they can be vectorised. NaN keeps its meaning."""
    return cast(F, numba.njit(**_OPTIONS)(function))


def inline_kernel(function: F) -> F:
    """For other kernels to call. It cannot allocate, and so need not count the references to its arrays."""
    return cast(F, numba.njit(**_OPTIONS, forceinline=True, _nrt=False)(function))


def aligned_zeros(shape: tuple[int, ...], dtype: DTypeLike) -> NDArray[Any]:
    """NumPy aligns to 16 bytes, which makes every wide vector straddle two cache lines. Large arrays get huge pages."""
    size = math.prod(shape) * np.dtype(dtype).itemsize
    if size >= _LARGE:
        return np.frombuffer(allocate_array(ctypes.c_uint8, size), dtype).reshape(shape)
    memory = np.zeros(size + CACHE_LINE, np.uint8)
    return memory[-memory.ctypes.data % CACHE_LINE :][:size].view(dtype).reshape(shape)
