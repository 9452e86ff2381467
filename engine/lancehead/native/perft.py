"""Drives the compiled move counter: one root move at a time, on any number of threads, and open to Ctrl-C."""

import queue
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait

import chess

from lancehead.compiled.board.make import play
from lancehead.compiled.board.moves import Move
from lancehead.compiled.board.perft import PerftEntry, PerftState, perft
from lancehead.compiled.memory import size_of
from lancehead.native.allocation import MEGABYTE, allocate_array
from lancehead.native.bridge import legal_moves, to_chess_move, to_position

_POLL_SECONDS = 0.05


class MoveCounter:
    def __init__(self, threads: int = 1, hash_megabytes: int = 0) -> None:
        self._states = [PerftState() for _ in range(threads)]
        if entries := hash_megabytes * MEGABYTE // size_of(PerftEntry):
            table = allocate_array(PerftEntry, entries)
            for state in self._states:
                state.table, state.table_size = table, entries

    def count(self, board: chess.Board, depth: int) -> int:
        return sum(count for _, count in self.divide(board, depth)) if depth else 1

    def divide(
        self, board: chess.Board, depth: int, should_stop: Callable[[], bool] = lambda: False
    ) -> Iterator[tuple[chess.Move, int]]:
        """Yield each legal move with the number of `depth`-move sequences that it begins, until `should_stop`."""
        root = to_position(board)
        idle: queue.SimpleQueue[PerftState] = queue.SimpleQueue()
        for state in self._states:
            state.stopped = False
            idle.put(state)

        def count_after(move: Move) -> int:
            state = idle.get()
            play(root, move, state.levels[depth - 1].position)
            count = perft(state, depth - 1)
            idle.put(state)
            return count

        with ThreadPoolExecutor(len(self._states)) as pool:
            try:
                for move, count in [(move, pool.submit(count_after, move)) for move in legal_moves(root)]:
                    while not should_stop() and not wait([count], _POLL_SECONDS).done:
                        pass
                    if should_stop():
                        return
                    yield to_chess_move(move, board.chess960), count.result()
            finally:
                for state in self._states:
                    state.stopped = True  # or leaving the pool would wait for the whole count
