"""The pair tables while they are fitted.

Most pairs are too rare to learn alone. So a weight is the sum of three parts: its own, one that it shares with its
mirror image, and one that it shares with the same two pieces at the same distance. Only the sum is kept in the end.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from lancehead.compiled.board.pieces import KING, PAWN
from lancehead.compiled.board.views import PIECES_ON_SQUARES
from lancehead.compiled.evaluation.pairs import PAIR_TABLES, WINGS
from lancehead.engine.evaluation.pair_tables import MAX_PAIR_WEIGHT, ZERO
from lancehead.learn.adam import Adam
from lancehead.learn.kernels import Floats, kernel

WEIGHTS, GRADIENTS = 0, 2  # where each begins in a cell; the endgame's follows the middlegame's
_RATE, _EPSILON = 0.6, 1.5e-8
_SHRINKAGE = 3e-4  # as for the named terms
_OTHER_WING, _OTHER_SIDE = 7, 64 | 56  # XOR these into a piece on a square

Indexes = NDArray[Any]


class PairTerms:
    def __init__(self, start: bytes, firmness: float) -> None:
        """`cells` has the tables, with each pair on the side of the diagonal where examples look for it."""
        stored = np.stack(np.triu_indices(PIECES_ON_SQUARES))
        self._is_possible = np.stack([_is_possible(stored, table % len(WINGS)) for table in range(PAIR_TABLES)])
        tables, pairs = np.nonzero(self._is_possible)
        first, second = stored[:, pairs]
        first, second = np.where(first % 64 <= second % 64, (first, second), (second, first))
        self.cells = np.zeros((PAIR_TABLES, PIECES_ON_SQUARES, PIECES_ON_SQUARES, 4), np.float32)
        self._places = np.ravel_multi_index((tables, first, second), self.cells.shape[:3]).astype(np.uint32)
        self._start = np.zeros((len(pairs), 2), np.float32)
        if start:
            self._start += np.frombuffer(start, np.uint8).reshape(PAIR_TABLES, -1, 2)[self._is_possible]
            self._start -= ZERO
        self._parts, self._signs = _tie_parts(tables, first, second)
        self.optimiser = Adam(np.zeros((self._parts.max() + 1, 2), np.float32), _EPSILON)
        self.gradient = np.zeros_like(self.optimiser.weights)
        self._pull = firmness * _SHRINKAGE
        self.refresh()

    def step(self, number: int, pace: float) -> None:
        _collect(self.cells.reshape(-1, 4), self._places, self._parts, self._signs, self.gradient)
        self.optimiser.step(self.gradient, number, pace * _RATE, self._pull)
        self.refresh()

    def refresh(self) -> None:
        _compose(self.cells.reshape(-1, 4), self._places, self._parts, self._signs, self.optimiser.weights, self._start)

    def rounded(self) -> bytes:
        triangles = np.full((*self._is_possible.shape, 2), ZERO, np.uint8)
        triangles[self._is_possible] = np.rint(self.cells.reshape(-1, 4)[self._places, WEIGHTS:GRADIENTS]) + ZERO
        return triangles.tobytes()


def _is_possible(pairs: Indexes, same_wing: int) -> NDArray[np.bool_]:
    first, second = pairs
    types, colors, ranks, files = np.unravel_index(np.arange(PIECES_ON_SQUARES), (6, 2, 8, 8))
    is_misplaced = (types + PAWN == PAWN) & (ranks % 7 == 0)
    is_misplaced |= (types + PAWN == KING) & ((files >= 4) != ((colors == 0) | bool(same_wing)))
    return np.asarray(~is_misplaced[first] & ~is_misplaced[second] & ((first == second) | (first % 64 != second % 64)))


def _tie_parts(tables: Indexes, first: Indexes, second: Indexes) -> tuple[Indexes, Indexes]:
    """Numbers each pair's three parts. With the colours swapped a pair has the same parts, with the other sign."""
    swap = np.where(tables % len(WINGS), _OTHER_SIDE, _OTHER_SIDE ^ _OTHER_WING)  # each king stays on its files
    stages, parts, signs = tables // len(WINGS), list[Indexes](), list[Indexes]()
    for key, within in ((_unordered, tables), (_on_either_wing, stages), (_displacement, stages)):
        ours, theirs = key(first, second), key(first ^ swap, second ^ swap)
        numbers = np.unique(np.minimum(ours, theirs) * PAIR_TABLES + within, return_inverse=True)[1]
        parts.append((numbers + (parts[-1].max() + 1 if parts else 0)).astype(np.uint32))
        signs.append(np.sign(theirs - ours).astype(np.int8))
    return np.stack(parts, axis=1), np.stack(signs, axis=1)


def _unordered(first: Indexes, second: Indexes) -> Indexes:
    return np.asarray(np.minimum(first, second) * PIECES_ON_SQUARES + np.maximum(first, second))


def _on_either_wing(first: Indexes, second: Indexes) -> Indexes:
    return np.minimum(_unordered(first, second), _unordered(first ^ _OTHER_WING, second ^ _OTHER_WING))


def _displacement(first: Indexes, second: Indexes) -> Indexes:
    low, high = np.minimum(first, second), np.maximum(first, second)
    pieces, ranks, files = low // 64 * 12 + high // 64, high % 64 // 8 - low % 64 // 8, abs(high % 8 - low % 8)
    return np.asarray((pieces * 15 + ranks + 7) * 8 + files)


@kernel
def _collect(cells: Floats, places: Indexes, parts: Indexes, signs: Indexes, gradients: Floats) -> None:
    for pair in range(len(places)):
        middlegame, endgame = cells[places[pair], GRADIENTS], cells[places[pair], GRADIENTS + 1]
        for part in range(3):
            gradients[parts[pair, part], 0] += middlegame * np.float32(signs[pair, part])
            gradients[parts[pair, part], 1] += endgame * np.float32(signs[pair, part])


@kernel
def _compose(cells: Floats, places: Indexes, parts: Indexes, signs: Indexes, weights: Floats, start: Floats) -> None:
    limit = np.float32(MAX_PAIR_WEIGHT)
    for pair in range(len(places)):
        for column in range(2):
            weight = start[pair, column]
            for part in range(3):
                weight += weights[parts[pair, part], column] * np.float32(signs[pair, part])
            cells[places[pair], WEIGHTS + column] = min(max(weight, -limit), limit)
            cells[places[pair], GRADIENTS + column] = 0
