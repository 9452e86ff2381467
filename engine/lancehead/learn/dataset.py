"""Labelled positions as feature vectors, in a few hundred bytes each."""

import math
from array import array
from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lancehead.compiled.board.pieces import BLACK, WHITE
from lancehead.compiled.evaluation.evaluate import Evaluator, evaluate_and_trace
from lancehead.compiled.evaluation.features import FEATURE_COUNT, MATING_FORCE
from lancehead.compiled.evaluation.regression import append_terms, spread_errors, weigh_rows
from lancehead.compiled.evaluation.scores import FULL_PHASE, FULL_SCALE
from lancehead.errors import InputError
from lancehead.evaluation.weights import Weights
from lancehead.learn.samples import Sample

MAX_POSITIONS = 20_000_000
_FIXED_POINT = 1 << 24

Floats = NDArray[np.float64]
Rows = NDArray[np.int64]


class Dataset:
    """A sparse matrix with a row for each position. The evaluation, for White, is `predict(weights, rows)`."""

    def __init__(self, samples: Iterable[Sample], weights: Weights) -> None:
        """The weights matter only to the scale of drawish endings, which depends on who leads."""
        evaluator = Evaluator()
        weights.install(evaluator)
        trace = evaluator.trace
        self._terms = np.empty(4 * FEATURE_COUNT, np.uint32)
        address, starts, columns, game = self._terms.ctypes.data, array("q", [0]), array("f"), 0
        for position, score, result, starts_game in samples:
            game += starts_game
            evaluate_and_trace(evaluator, position)
            if trace.counts[WHITE][MATING_FORCE] or trace.counts[BLACK][MATING_FORCE]:
                continue  # all of these are won, so they cannot teach how to make progress
            if len(starts) > MAX_POSITIONS:
                raise InputError(f"there are more than {MAX_POSITIONS:,} positions")
            if starts[-1] + FEATURE_COUNT > len(self._terms):
                self._terms.resize(len(self._terms) * 5 // 4 + FEATURE_COUNT, refcheck=False)
                address = self._terms.ctypes.data
            starts.append(append_terms(trace, address, starts[-1]))  # type: ignore[arg-type]
            columns.extend((trace.phase, trace.scale, math.nan if score is None else score, result, game))

        self._starts = np.array(starts)
        phase, scale, self.scores, self.results, games = np.array(columns, np.float64).reshape(-1, 5).T
        self.games = games.astype(np.int64)
        self._factors = np.stack([phase * scale, (FULL_PHASE - phase) * scale], axis=1) / (FULL_PHASE * FULL_SCALE)

    def __len__(self) -> int:
        return len(self.results)

    def predict(self, weights: Floats, rows: Rows) -> Floats:
        """`weights` has a middlegame and an endgame column."""
        return np.asarray((self._multiply(weigh_rows, rows, weights, len(rows)) * self._factors[rows]).sum(axis=1))

    def gradient(self, errors: Floats, rows: Rows) -> Floats:
        """The derivative by the weights of the sum of `errors` times `predict`."""
        return self._multiply(spread_errors, rows, errors[:, None] * self._factors[rows], FEATURE_COUNT)

    def _multiply(self, kernel: Any, rows: Rows, values: Floats, length: int) -> Floats:
        rows = np.ascontiguousarray(rows, np.int64)
        given, wanted = np.rint(values * _FIXED_POINT).astype(np.int64, order="C"), np.zeros((length, 2), np.int64)
        matrix = (self._terms.ctypes.data, self._starts.ctypes.data)
        kernel(*matrix, rows.ctypes.data, len(rows), given.ctypes.data, wanted.ctypes.data)
        return wanted / _FIXED_POINT
