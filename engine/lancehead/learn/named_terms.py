"""The weights of the named features while they are fitted."""

import numpy as np

from lancehead.compiled.board.pieces import PAWN
from lancehead.compiled.evaluation import features
from lancehead.compiled.evaluation.registry import FEATURES
from lancehead.engine.evaluation.weights import MAX_WEIGHT, Weights
from lancehead.learn.adam import Adam

_RATE, _EPSILON = 2.0, 1e-9
# The cost of a weight one centipawn from its start, and from its neighbour, against the summed squared error.
_SHRINKAGE, _SMOOTHNESS = 1e-5, 1e-4


def plain_weights() -> Weights:
    """Where a fit from scratch begins: the traditional values, and the technique for mating, which is not learned."""
    values = [(0, 0)] * features.FEATURE_COUNT
    for piece_type, value in enumerate((100, 300, 300, 500, 900), start=PAWN):
        values[features.MATERIAL[piece_type]] = (value, value)
    values[features.MATING_FORCE] = (2000, 2000)
    values[features.MATING_EDGE] = (40, 40)
    values[features.MATING_CORNER] = (80, 80)
    values[features.MATING_APPROACH] = (15, 15)
    return Weights(tuple(values))


class NamedTerms:
    """Each weight is held near its start and its neighbours. Common features outweigh this; rare ones cannot."""

    def __init__(self, start: Weights, firmness: float) -> None:
        self._start, self._firmness = np.array(start.values, np.float32), firmness
        self.optimiser = Adam(self._start, _EPSILON)
        self.gradient = np.zeros_like(self.optimiser.weights)
        self._shrinkage = np.full_like(self._start, _SHRINKAGE)
        self._shrinkage[features.MATERIAL[PAWN] : features.MATERIAL[PAWN] + 5] = 0
        neighbours = []
        for feature in FEATURES:
            cells = np.reshape(feature.indexes, [len(axis.labels) for axis in feature.axes])
            for dimension, axis in enumerate(feature.axes):
                if axis.gradual:
                    neighbours.append([np.delete(cells, end, dimension).ravel() for end in (-1, 0)])
        self._left, self._right = np.concatenate(neighbours, axis=1)

    def step(self, number: int, pace: float) -> None:
        change = self.optimiser.weights - self._start
        prior = self._shrinkage * change
        for column, gaps in enumerate(_SMOOTHNESS * (change[self._left] - change[self._right]).T):
            prior[:, column] += np.bincount(self._left, gaps, len(change)) - np.bincount(self._right, gaps, len(change))
        self.gradient += self._firmness * prior
        self.optimiser.step(self.gradient, number, pace * _RATE, limit=MAX_WEIGHT)

    def rounded(self) -> tuple[tuple[int, int], ...]:
        return tuple(map(tuple, np.rint(self.optimiser.weights).astype(int).tolist()))
