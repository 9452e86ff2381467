"""Logistic regression of game results and search scores on the features, by minibatch Adam."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from lancehead.compiled.board.pieces import PAWN
from lancehead.compiled.evaluation import features
from lancehead.compiled.evaluation.registry import FEATURES
from lancehead.evaluation.weights import MAX_WEIGHT, Weights
from lancehead.learn.dataset import Dataset, Floats, Rows

SCORE_SCALE = 170  # a score of this many centipawns is worth 1 / (1 + 1/e) of a point
_BATCH = 8192
_MIN_STEPS_PER_EPOCH = 30
_LEARNING_RATE = 2.0
# The cost of a weight one centipawn from its start, and from its neighbour, against the summed squared error.
_SHRINKAGE, _SMOOTHNESS = 1e-5, 1e-4


@dataclass(frozen=True)
class Settings:
    epochs: int = 30
    result_share: float = 0.15
    regularisation: float = 1.0
    seed: int = 1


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


def expected_result(scores: Floats) -> Floats:
    return 0.5 + 0.5 * np.tanh(scores / (2 * SCORE_SCALE))


def targets(data: Dataset, result_share: float) -> Floats:
    """Results are the truth but noisy; scores are steady but only an opinion."""
    blend = result_share * data.results + (1 - result_share) * expected_result(data.scores)
    return np.where(np.isnan(blend), data.results, blend)


def loss(data: Dataset, rows: Rows, weights: Weights, result_share: float) -> float:
    """The mean squared error of the expected result."""
    predicted = expected_result(data.predict(np.array(weights.values, np.float64), rows))
    return float(np.mean((predicted - targets(data, result_share)[rows]) ** 2))


def split_by_game(data: Dataset, held_out_share: float, seed: int) -> tuple[Rows, Rows]:
    """Rows to learn from and rows to test on. Positions of one game are too alike to be on both sides."""
    games = np.random.default_rng(seed).permutation(np.unique(data.games))
    is_held_out = np.isin(data.games, games[: min(math.ceil(held_out_share * len(games)), len(games) - 1)])
    return np.flatnonzero(~is_held_out), np.flatnonzero(is_held_out)


def fit(data: Dataset, rows: Rows, start: Weights, settings: Settings) -> Iterator[Weights]:
    """Yield the weights after each epoch."""
    random, wanted = np.random.default_rng(settings.seed), targets(data, settings.result_share)
    prior = _Prior(np.array(start.values, np.float64), settings.regularisation / len(rows))
    weights = prior.start.copy()
    batches = math.ceil(len(rows) / _BATCH)
    passes = math.ceil(_MIN_STEPS_PER_EPOCH / batches)
    optimiser = _Adam(weights, total_steps=settings.epochs * passes * batches)
    for _ in range(settings.epochs):
        for _ in range(passes):
            for batch in map(np.sort, np.array_split(random.permutation(rows), batches)):
                predicted = expected_result(data.predict(weights, batch))
                errors = (predicted - wanted[batch]) * predicted * (1 - predicted)
                optimiser.step(data.gradient(errors, batch) / (SCORE_SCALE * len(batch)) + prior.gradient(weights))
        rounded = np.rint(weights).clip(-MAX_WEIGHT, MAX_WEIGHT).astype(int)
        yield Weights(tuple((middlegame, endgame) for middlegame, endgame in rounded.tolist()))


class _Prior:
    """Holds each weight near its start and its neighbours. Common features outweigh this; rare ones cannot."""

    def __init__(self, start: Floats, strength: float) -> None:
        self.start, self._strength = start, strength
        self._shrinkage = np.full_like(start, _SHRINKAGE)
        self._shrinkage[features.MATERIAL[PAWN] : features.MATERIAL[PAWN] + 5] = 0
        pairs = []
        for feature in FEATURES:
            cells = np.reshape(feature.indexes, [len(axis.labels) for axis in feature.axes])
            for dimension, axis in enumerate(feature.axes):
                if axis.gradual:
                    pairs.append([np.delete(cells, end, dimension).ravel() for end in (-1, 0)])
        self._left, self._right = np.concatenate(pairs, axis=1)

    def gradient(self, weights: Floats) -> Floats:
        change = weights - self.start
        gradient = self._shrinkage * change
        for stage, gaps in enumerate(_SMOOTHNESS * (change[self._left] - change[self._right]).T):
            gradient[:, stage] += np.bincount(self._left, gaps, len(weights))
            gradient[:, stage] -= np.bincount(self._right, gaps, len(weights))
        return self._strength * gradient


class _Adam:
    """Changes `weights` in place, at a rate that falls to zero along a cosine."""

    def __init__(self, weights: Floats, total_steps: int) -> None:
        self._weights, self._total_steps, self._steps = weights, total_steps, 0
        self._mean, self._square = np.zeros_like(weights), np.zeros_like(weights)

    def step(self, gradient: Floats) -> None:
        self._steps += 1
        self._mean += 0.1 * (gradient - self._mean)
        self._square += 0.001 * (gradient**2 - self._square)
        mean, square = self._mean / (1 - 0.9**self._steps), self._square / (1 - 0.999**self._steps)
        rate = _LEARNING_RATE * (1 + math.cos(math.pi * self._steps / self._total_steps)) / 2
        self._weights -= rate * mean / (np.sqrt(square) + 1e-14)
