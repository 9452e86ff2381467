"""The memory that outlasts a search: the shared table, and each thread's state."""

from typing import Any

from lancehead.compiled.memory import clear, size_of
from lancehead.compiled.search.params import default_params
from lancehead.compiled.search.state import Searcher
from lancehead.compiled.search.transposition import GENERATIONS, Bucket, Table
from lancehead.evaluation.weights import Weights, built_in_weights
from lancehead.native.allocation import MEGABYTE, allocate, allocate_array


class Workspace:
    """A method that raises MemoryError leaves everything as it was."""

    def __init__(self, hash_megabytes: int) -> None:
        self.params = default_params()
        self.searchers: list[Searcher] = []
        self._weights = built_in_weights()
        self._table, self._is_used = Table(), False
        self.resize_table(hash_megabytes)
        self.set_thread_count(1)

    def resize_table(self, megabytes: int) -> None:
        size = megabytes * MEGABYTE // size_of(Bucket)
        if size != self._table.size:
            self._buckets: Any = allocate_array(Bucket, size)
            self._table = Table()
            self._table.buckets, self._table.size = self._buckets, size
            self._share()

    def set_thread_count(self, count: int) -> None:
        added = [allocate(Searcher) for _ in range(count - len(self.searchers))]
        for searcher in added:
            self._weights.install(searcher.evaluator)
        self.searchers = self.searchers[:count] + added

    def set_weights(self, weights: Weights) -> None:
        if weights != self._weights:
            self._weights = weights
            for searcher in self.searchers:
                weights.install(searcher.evaluator)
            self.forget()

    def forget(self) -> None:
        """After this a search goes exactly as in a fresh process."""
        if self._is_used:
            clear(self._buckets)
            for searcher in self.searchers:
                for memory in (searcher.histories, searcher.frames, searcher.evaluator.pawn_cache):
                    clear(memory)
            self._table.generation, self._is_used = 0, False

    def begin_search(self) -> None:
        self._table.generation = (self._table.generation + 1) % GENERATIONS
        self._is_used = True
        self._share()

    def _share(self) -> None:
        for searcher in self.searchers:
            searcher.table, searcher.params = self._table, self.params
