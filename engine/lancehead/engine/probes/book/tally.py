"""Adds up the games and points of each position's moves, and writes them as a book.

A million games hold many millions of moves, too many for a dictionary. So they are kept in sorted arrays, one for each
first byte of the key, and sorting one of those takes little extra memory.
"""

import struct
from typing import BinaryIO, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lancehead.engine.probes.book.polyglot import MAX_WEIGHT

_CHOICE = np.dtype([("key", "u8"), ("points", "i8"), ("games", "u4"), ("move", "u2")], align=True)
_PACKED_CHOICE = struct.Struct("QqIH2x")  # both are laid out as `compiled.book.replay.Choice`
_ENTRY = np.dtype([("key", ">u8"), ("move", ">u2"), ("weight", ">u2"), ("learning", ">u4")])
_MIN_BATCH_BYTES = 1 << 24

Choices = NDArray[np.void]


class BookSize(NamedTuple):
    moves: int
    positions: int


class Tally:
    def __init__(self) -> None:
        self._shelves: list[Choices] = [np.zeros(0, _CHOICE)] * 256
        self._batch = bytearray()
        self._batch_limit = _MIN_BATCH_BYTES

    def add(self, key: int, move: int, points: int) -> None:
        """Count one game for a move."""
        self.add_packed(_PACKED_CHOICE.pack(key, points, 1, move))

    def add_packed(self, choices: bytes | memoryview) -> None:
        self._batch += choices
        if len(self._batch) >= self._batch_limit:
            self._shelve()

    def write_book(self, stream: BinaryIO, min_games: int = 1) -> BookSize:
        """Write the moves that were played often enough, each position's heaviest first."""
        self._shelve()
        moves = positions = 0
        for shelf in self._shelves:
            if len(kept := shelf[shelf["games"] >= min_games]):
                stream.write(_as_entries(kept).tobytes())
                moves += len(kept)
                positions += len(_run_starts(kept["key"]))
        return BookSize(moves, positions)

    def _shelve(self) -> None:
        batch, self._batch = np.frombuffer(self._batch, _CHOICE), bytearray()
        first_bytes = (batch["key"] >> np.uint64(56)).astype(np.uint8)
        ends = np.cumsum(np.bincount(first_bytes, minlength=256))
        for index, rows in enumerate(np.split(np.argsort(first_bytes, kind="stable"), ends[:-1])):
            if len(rows):
                self._shelves[index] = _added_up(np.concatenate([self._shelves[index], batch.take(rows)]))
        # Batches grow with the tally, so that an entry is sorted only a few times.
        self._batch_limit = max(_MIN_BATCH_BYTES, sum(shelf.nbytes for shelf in self._shelves) // 2)


def _added_up(choices: Choices) -> Choices:
    """One row for each position and move, in their order."""
    choices = choices.take(np.lexsort((choices["move"], choices["key"])))
    starts = _run_starts(choices["key"], choices["move"])
    sums = choices.take(starts)
    for field in ("games", "points"):
        sums[field] = np.add.reduceat(choices[field], starts)
    return sums


def _as_entries(choices: Choices) -> Choices:
    """A position's weights shrink together to fit, but never to 0, which would bar a move."""
    points = np.maximum(choices["points"], 1)
    starts = _run_starts(choices["key"])
    heaviest = np.repeat(np.maximum.reduceat(points, starts), np.diff(starts, append=len(choices)))
    entries = np.zeros(len(choices), _ENTRY)
    entries["key"], entries["move"] = choices["key"], choices["move"]
    entries["weight"] = np.maximum(points * MAX_WEIGHT // np.maximum(heaviest, MAX_WEIGHT), 1)
    return entries.take(np.lexsort((-points, choices["key"])))


def _run_starts(*columns: NDArray[np.generic]) -> NDArray[np.intp]:
    """The first row, and each in which some column changes."""
    changes = np.logical_or.reduce([column[1:] != column[:-1] for column in columns])
    return np.flatnonzero(np.concatenate([[True], changes]))
