"""A batch of records as the layers read it."""

import math
from concurrent.futures import Executor

import numpy as np
from numpy.typing import NDArray

from lancehead.compiled.learning.families import (
    FAMILY,
    LOOKAHEAD,
    MAX_TERMS,
    Family,
    Term,
    find_bucket_pairs,
    make_families,
)
from lancehead.compiled.network.layers import LEADS
from lancehead.learn.data.layouts import Records
from lancehead.learn.loss import check_all_turned

_PART = 512  # families, for one thread


class Batch:
    """Its memory is used again for each batch, of at most `size` records."""

    def __init__(self, size: int, king_buckets: bytes) -> None:
        self._king_buckets = king_buckets
        self.terms = np.empty(size // FAMILY * MAX_TERMS + LOOKAHEAD, np.dtype(Term))

    def fill(self, records: Records, threads: Executor) -> None:
        """The families hold the records in `order`."""

        def turn(first: int) -> None:
            part = records.take(self.order[first * FAMILY : (first + _PART) * FAMILY])
            results = (self.families[first:].ctypes.data, self.terms.ctypes.data, first * MAX_TERMS)
            turned = make_families(self._king_buckets, part.ctypes.data, len(part), *results)  # type: ignore[arg-type]
            check_all_turned(part, turned)

        self.order = self._by_buckets(records)
        self.families = np.zeros(math.ceil(len(records) / FAMILY), np.dtype(Family))
        list(threads.map(turn, range(0, len(self.families), _PART)))

    @property
    def stages(self) -> NDArray[np.uint8]:
        """By family and member."""
        return np.asarray(self.families["outputs"] // LEADS)

    def _by_buckets(self, records: Records) -> NDArray[np.intp]:
        """That keeps rows in the cache. A family that is not whole stays last."""
        pairs = np.zeros(len(records) // FAMILY, np.uint16)
        find_bucket_pairs(self._king_buckets, records.ctypes.data, len(pairs), pairs.ctypes.data)  # type: ignore[arg-type]
        families = np.append(pairs.argsort(kind="stable"), len(pairs))
        return np.ravel(FAMILY * families[:, None] + np.arange(FAMILY))[: len(records)]
