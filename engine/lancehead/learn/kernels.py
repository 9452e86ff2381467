"""Trainers need floats, which the engine's dialect lacks, so their inner loops are ordinary numba."""

import math
from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numpy.typing import DTypeLike, NDArray

F = TypeVar("F", bound=Callable[..., Any])
Floats = NDArray[np.float32]
_CACHE_LINE = 64


def kernel(function: F) -> F:
    """Sums may be reordered, so that they can be vectorised. NaN keeps its meaning."""
    return cast(F, numba.njit(fastmath={"reassoc", "contract", "arcp", "nsz"}, error_model="numpy")(function))


def aligned_zeros(shape: tuple[int, ...], dtype: DTypeLike) -> NDArray[Any]:
    """NumPy aligns to 16 bytes, which makes every wide vector straddle two cache lines."""
    size = math.prod(shape) * np.dtype(dtype).itemsize
    memory = np.zeros(size + _CACHE_LINE, np.uint8)
    return memory[-memory.ctypes.data % _CACHE_LINE :][:size].view(dtype).reshape(shape)
