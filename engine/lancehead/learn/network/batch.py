"""A batch of records as the layers read it."""

import math
from concurrent.futures import Executor

import numpy as np

from lancehead.compiled.learning.families import FAMILY, MAX_SPANS, Family, Roster, Span, make_families
from lancehead.learn.data.layouts import Records
from lancehead.learn.loss import check_all_turned

_PART = 512  # families, for one thread


class Batch:
    """Its memory is used again for each batch, of at most `size` records."""

    def __init__(self, size: int, king_buckets: bytes) -> None:
        self._king_buckets = king_buckets
        self.spans = np.empty(size // FAMILY * MAX_SPANS, np.dtype(Span))

    def fill(self, records: Records, threads: Executor) -> None:
        def turn(first: int) -> None:
            part = records[first * FAMILY : (first + _PART) * FAMILY]
            results = (self.families[first:].ctypes.data, self.spans.ctypes.data, first * MAX_SPANS)
            turned = make_families(self._king_buckets, Roster(), part.ctypes.data, len(part), *results)  # type: ignore[arg-type]
            check_all_turned(part, turned)

        self.families = np.zeros(math.ceil(len(records) / FAMILY), np.dtype(Family))
        list(threads.map(turn, range(0, len(self.families), _PART)))
        white, black = self.families["buckets"].T
        self.order = np.lexsort((np.maximum(white, black), np.minimum(white, black)))  # keeps rows in the cache
