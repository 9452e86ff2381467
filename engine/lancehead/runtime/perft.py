"""Drives the compiled move counter: one root move at a time, on any number of threads, and open to Ctrl-C."""

import queue
from collections.abc import Generator
from concurrent.futures import ThreadPoolExecutor

import chess

from lancehead.compiled.board.make import play
from lancehead.compiled.board.moves import Move
from lancehead.compiled.board.perft import PerftEntry, PerftState, perft
from lancehead.compiled.memory import ctype_of, size_of
from lancehead.runtime.allocation import MEGABYTE, allocate
from lancehead.runtime.bridge import legal_moves, to_chess_move, to_position


class MoveCounter:
    def __init__(self, threads: int = 1, hash_megabytes: int = 0) -> None:
        self._states = [PerftState() for _ in range(threads)]
        if entries := hash_megabytes * MEGABYTE // size_of(PerftEntry):
            table = allocate(ctype_of(PerftEntry) * entries)
            for state in self._states:
                state.table, state.table_size = table, entries

    def count(self, board: chess.Board, depth: int) -> int:
        return sum(count for _, count in self.divide(board, depth)) if depth else 1

    def divide(self, board: chess.Board, depth: int) -> Generator[tuple[chess.Move, int], None, None]:
        """Yield each legal move with the number of `depth`-move sequences that it begins. Ends early on `stop`."""
        root = to_position(board)
        idle: queue.SimpleQueue[PerftState] = queue.SimpleQueue()
        for state in self._states:
            idle.put(state)

        def count_after(move: Move) -> int:
            state = idle.get()
            play(root, move, state.levels[depth - 1].position)
            count = perft(state, depth - 1)
            idle.put(state)
            return count

        moves = legal_moves(root)
        with ThreadPoolExecutor(len(self._states)) as pool:
            try:
                for move, count in zip(moves, pool.map(count_after, moves), strict=True):
                    if self._states[0].stopped:
                        return
                    yield to_chess_move(move, board.chess960), count
            except BaseException:
                self.stop()  # or leaving the pool would wait for the whole count
                raise

    def stop(self) -> None:
        """From any thread. The counter cannot be used again."""
        for state in self._states:
            state.stopped = True
