"""The memory that outlasts a search: the shared table and corrections, and each thread's state."""

from typing import Any

from lancehead.compiled.memory import clear, size_of
from lancehead.compiled.network.accumulators import Accumulators
from lancehead.compiled.network.layers import Network
from lancehead.compiled.search.params import default_params
from lancehead.compiled.search.state import Corrections, Searcher
from lancehead.compiled.search.transposition import GENERATIONS, Bucket, Table
from lancehead.engine.evaluation.fingerprint import fingerprint_of
from lancehead.engine.evaluation.network_file import NetworkWeights
from lancehead.engine.evaluation.weights import Weights, built_in_weights
from lancehead.native.allocation import MEGABYTE, allocate, allocate_array


class Workspace:
    """A method that raises MemoryError leaves everything as it was."""

    def __init__(self, hash_megabytes: int) -> None:
        self.params = default_params()
        self.searchers: list[Searcher] = []
        self._weights = built_in_weights()
        self._network: NetworkWeights | None = None
        self._table, self._is_used = Table(), False
        self._corrections = allocate_array(Corrections, 1)
        self.is_table_restored = False  # and not searched with since
        self.resize_table(hash_megabytes)
        self.set_thread_count(1)

    @property
    def evaluation_fingerprint(self) -> str:
        return fingerprint_of(self._weights, self._network)

    def resize_table(self, megabytes: int) -> None:
        size = megabytes * MEGABYTE // size_of(Bucket)
        if size != self._table.size:
            self._use_buckets(allocate_array(Bucket, size))

    def table_contents(self) -> tuple[memoryview, int]:
        """The table's bytes, not copied, and its generation."""
        return memoryview(self._buckets).cast("B"), self._table.generation

    def restore_table(self, buckets: Any, generation: int) -> None:
        self.forget()
        self._use_buckets(buckets)
        self._table.generation, self._is_used, self.is_table_restored = generation, True, True
        self._share()

    def set_thread_count(self, count: int) -> None:
        added = [allocate(Searcher) for _ in range(count - len(self.searchers))]
        for searcher in added:
            self._weights.install(searcher.evaluator)
        _install_network(self._network, added)
        self.searchers = self.searchers[:count] + added

    def set_weights(self, weights: Weights) -> None:
        if weights != self._weights:
            self._weights = weights
            for searcher in self.searchers:
                weights.install(searcher.evaluator)
            self.forget()

    def set_network(self, network: NetworkWeights | None) -> None:
        """None goes back to the linear evaluation."""
        if network != self._network:
            _install_network(network, self.searchers)
            self._network = network
            self.forget()

    def forget(self) -> None:
        """After this a search goes exactly as in a fresh process."""
        if self._is_used:
            clear(self._buckets)
            clear(self._corrections)
            for searcher in self.searchers:
                for memory in (searcher.histories, searcher.frames, searcher.evaluator.pawn_cache):
                    clear(memory)
            self._table.generation, self._is_used, self.is_table_restored = 0, False, False

    def begin_search(self, overlooks_nothing: bool = False) -> None:
        """Pruning can hide a mate at any depth, and so can what earlier searches stored. Reductions only delay it."""
        if overlooks_nothing:
            self.forget()
        self._table.generation = (self._table.generation + 1) % GENERATIONS
        self._is_used, self.is_table_restored = True, False
        self._share()
        for searcher in self.searchers if overlooks_nothing else ():
            searcher.params.use_pruning = searcher.params.use_null_move = False

    def _use_buckets(self, buckets: Any) -> None:
        self._buckets, self._table = buckets, Table()
        self._table.buckets, self._table.size = buckets, len(buckets)
        self._share()

    def _share(self) -> None:
        for searcher in self.searchers:
            searcher.table, searcher.corrections, searcher.params = self._table, self._corrections, self.params


def _install_network(network: NetworkWeights | None, searchers: list[Searcher]) -> None:
    compiled = network.compiled if network else Network()
    memories: list[Any] = [allocate_array(Accumulators, 1) if network else None for _ in searchers]
    for searcher, accumulators in zip(searchers, memories, strict=True):
        searcher.network, searcher.accumulators = compiled, accumulators
