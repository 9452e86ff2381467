"""The network as a model to train. It runs with its weights rounded as in the engine, so rounding holds no surprise."""

from collections.abc import Callable
from functools import cache
from typing import Self

import numpy as np
from numpy.typing import NDArray

from lancehead.compiled.board.views import PIECES_ON_SQUARES
from lancehead.compiled.learning.examples import FAMILY, NetworkExample, make_network_examples
from lancehead.compiled.network.layers import ONE, OUTPUT_ONE, OUTPUTS, SCORE_UNIT
from lancehead.engine.evaluation.network_file import NetworkWeights
from lancehead.errors import InputError
from lancehead.learn.adam import Adam
from lancehead.learn.data.record_file import Records
from lancehead.learn.kernels import Floats, aligned_zeros, kernel
from lancehead.learn.loss import check_all_turned, error_slope, expected_result

# For a king on files e to h, from its first rank on. Further ranks are as the last that is given.
KING_BUCKETS = {
    1: ["0000"],
    4: ["0011", "2222", "3333"],
    8: ["0122", "3344", "5555", "6666", "6666", "7777"],
}
_RATE, _DECAY, _SOFTNESS = 0.002, 0.01, 1e-9
_REFINING_RATE = 0.0002  # the full rate would undo what a trained network knows
_ROW_LIMIT = 1.0  # for each part of a row's weight, so that 32 rows cannot overflow 16 bits
_OUTPUT_LIMIT = 127 / OUTPUT_ONE  # times ONE, it must fit in 16 bits too
_OWN_KING = slice(10 * 64, 11 * 64)

Shorts = NDArray[np.int16]


class NetworkModel:
    """A row is the sum of a part that is its bucket's own and a part that all buckets share, which learns faster."""

    family = FAMILY

    def __init__(self, width: int, buckets: int, seed: int) -> None:
        self.batch_size = 16_384 if buckets == 1 else 32_768  # a step takes longer with more weights
        self._rate, self._king_buckets, random = _RATE, _king_buckets(buckets), np.random.default_rng(seed)
        self._own = Adam(np.zeros((buckets, PIECES_ON_SQUARES, width), np.float32), _SOFTNESS)
        self._shared = Adam(random.normal(0, 0.05, (PIECES_ON_SQUARES, width)).astype(np.float32), _SOFTNESS)
        self._biases = Adam(np.full(width, 0.1, np.float32), _SOFTNESS)
        outputs = np.tile(random.normal(0, 0.05, (2, width)), (OUTPUTS, 1, 1))
        self._outputs = Adam(outputs.astype(np.float32), _SOFTNESS)
        self._output_biases = Adam(np.zeros(OUTPUTS, np.float32), _SOFTNESS)
        self.optimisers = [self._own, self._shared, self._biases, self._outputs, self._output_biases]
        self._rows = aligned_zeros((buckets, PIECES_ON_SQUARES, width), np.int16)
        self._score_and_blame = _kernel_for(width)
        self.refresh()

    @classmethod
    def refining(cls, start: NetworkWeights) -> Self:
        buckets = max(start.king_buckets) + 1
        if buckets not in KING_BUCKETS or start.king_buckets != _king_buckets(buckets):
            raise InputError("the network to start from has king buckets that learn network does not make")
        model = cls(start.width, buckets, seed=0)
        rows, outputs = np.split(np.frombuffer(start.layers, np.int16), [model._rows.size])
        model._rate = _REFINING_RATE
        model._share_out(rows.reshape(model._rows.shape) / ONE)
        model._outputs.weights.flat = outputs / OUTPUT_ONE
        model._output_biases.weights[:] = np.divide(start.output_biases, ONE * ONE * OUTPUT_ONE)
        model.refresh()
        return model

    def _share_out(self, rows: NDArray[np.float64]) -> None:
        """A file holds only the sums of the parts. Shared parts take the middle, which leaves least to the rest."""
        self._biases.weights[:] = _middle(rows[:, _OWN_KING].reshape(-1, rows.shape[-1]))
        rows[:, _OWN_KING] -= self._biases.weights
        self._shared.weights[:] = _middle(rows)
        self._own.weights[:] = rows - self._shared.weights

    def weights(self) -> NetworkWeights:
        outputs = (self._rounded_outputs * OUTPUT_ONE).astype(np.int16)
        biases = np.rint(self._output_biases.weights.astype(float) * ONE * ONE * OUTPUT_ONE).astype(int).tolist()
        return NetworkWeights(
            outputs.shape[-1], self._king_buckets, tuple(biases), self._rows.tobytes() + outputs.tobytes()
        )

    def refresh(self) -> None:
        self._rounded_outputs = np.rint(self._outputs.weights * OUTPUT_ONE) / OUTPUT_ONE
        shared = self._shared.weights.copy()
        shared[_OWN_KING] += self._biases.weights
        _round_rows(
            self._own.weights.reshape(len(self._rows), -1), shared.ravel(), self._rows.reshape(len(self._rows), -1)
        )

    def predict(self, records: Records) -> Floats:
        return self._run(records, np.zeros(len(records), np.float32), 0)

    def learn(self, records: Records, wanted: Floats, step: int, pace: float) -> float:
        scores = self._run(records, wanted, 1 / len(records))
        self._own.gradient.sum(axis=0, out=self._shared.gradient)
        self._shared.gradient[_OWN_KING].sum(axis=0, out=self._biases.gradient)
        for optimiser in self.optimisers:
            limit = _OUTPUT_LIMIT if optimiser is self._outputs else _ROW_LIMIT
            optimiser.step(step, pace * self._rate, decay=_DECAY, limit=limit)
        self.refresh()
        return float(((expected_result(scores) - wanted) ** 2).sum())

    def _run(self, records: Records, wanted: Floats, share: float) -> Floats:
        examples, scores = np.empty(len(records), np.dtype(NetworkExample)), np.empty(len(records), np.float32)
        addresses = (self._king_buckets, records.ctypes.data, len(records), examples.ctypes.data)
        check_all_turned(records, make_network_examples(*addresses))  # type: ignore[arg-type]
        buckets = examples["changes"]["bucket"][::FAMILY]
        order = FAMILY * np.lexsort((buckets.max(axis=1), buckets.min(axis=1)))  # keeps the rows in use in the cache
        first_layer = (layer.reshape(-1, self._rows.shape[-1]) for layer in (self._rows, self._own.gradient))
        last_layer = (
            self._rounded_outputs,
            self._outputs.gradient,
            self._output_biases.weights,
            self._output_biases.gradient,
        )
        self._score_and_blame(examples, order, *first_layer, *last_layer, wanted, share, scores)
        return scores


def _king_buckets(count: int) -> bytes:
    layout = KING_BUCKETS[count]
    ranks = (layout[min(rank, len(layout) - 1)] for rank in range(8))
    return bytes(int(bucket) for rank in ranks for bucket in rank[::-1] + rank)


def _middle(rows: NDArray[np.float64]) -> NDArray[np.float64]:
    return np.asarray(np.clip((rows.max(axis=0) + rows.min(axis=0)) / 2, -_ROW_LIMIT, _ROW_LIMIT))


@kernel
def _round_rows(own: Floats, shared: Floats, rows: Shorts) -> None:
    for bucket in range(len(rows)):
        for index in range(len(shared)):
            rows[bucket, index] = np.int32(np.rint((own[bucket, index] + shared[index]) * np.float32(ONE)))


@cache
def _kernel_for(width: int) -> Callable[..., None]:
    """With the width as a constant, the loops unroll into bare vector instructions."""

    @kernel
    def score_and_blame(
        examples: NDArray[np.void],
        order: NDArray[np.intp],
        rows: Shorts,
        row_gradients: Floats,
        outputs: Floats,
        output_gradients: Floats,
        biases: Floats,
        bias_gradients: Floats,
        wanted: Floats,
        share: float,
        scores: Floats,
    ) -> None:
        """Score each example, and add `share` of its error's gradient to that of each weight in it.

        A family's sums are updated from one example to the next, as in play. So a row that comes or goes is to blame
        for the errors of all that follow, and the blame is handed back in reverse order.
        """
        sums, clipped = np.empty((2, width), np.int16), np.empty((2, width), np.float32)
        blames, owed = np.empty((FAMILY, 2, width), np.float32), np.zeros(width, np.float32)
        for first in order:
            family = examples[first : first + FAMILY]
            for member in range(len(family)):
                example = family[member]
                output, total = example["output"], biases[example["output"]]
                for color in range(2):
                    changes, own, side = example["changes"][color], sums[color], color ^ example["side"]
                    if changes["is_fresh"]:
                        own[:] = 0
                    for place in range(changes["count"]):
                        row, sign = changes["rows"][place], np.int16(1 if place < changes["added"] else -1)
                        for unit in range(width):
                            own[unit] += sign * rows[row, unit]
                    for unit in range(width):
                        value = min(max(np.float32(own[unit]) / np.float32(ONE), np.float32(0)), np.float32(1))
                        clipped[color, unit] = value
                        total += value * value * outputs[output, side, unit]
                scores[first + member] = total * SCORE_UNIT

                slope = np.float32(share * error_slope(total * SCORE_UNIT, wanted[first + member]) * SCORE_UNIT)
                bias_gradients[output] += slope
                for color in range(2):
                    side, blame = color ^ example["side"], blames[member, color]
                    for unit in range(width):
                        value = clipped[color, unit]
                        output_gradients[output, side, unit] += slope * value * value
                        blame[unit] = (slope + slope) * value * outputs[output, side, unit] * np.float32(value < 1)

            for color in range(2 if share else 0):
                kept = np.float32(0)
                for member in range(len(family) - 1, -1, -1):
                    changes, blame = family[member]["changes"][color], blames[member, color]
                    for unit in range(width):
                        owed[unit] = kept * owed[unit] + blame[unit]
                    for place in range(changes["count"]):
                        row, direction = changes["rows"][place], np.float32(1 if place < changes["added"] else -1)
                        for unit in range(width):
                            row_gradients[row, unit] += direction * owed[unit]
                    kept = np.float32(not changes["is_fresh"])

    return score_and_blame
