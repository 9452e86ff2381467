"""The network as a model to train. Its weights are quantised as in the engine, so both give the same scores."""

import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Self

import numpy as np

from lancehead.compiled.learning.families import FAMILY
from lancehead.compiled.network.inputs import ATTACK_INPUTS
from lancehead.compiled.network.layers import LEADS, OUTPUT_SCALE, ROW_SCALE, SCORE_UNIT, STAGES
from lancehead.engine.evaluation.network_file import NetworkWeights
from lancehead.errors import InputError
from lancehead.learn.adam import Adam
from lancehead.learn.data.layouts import Records
from lancehead.learn.kernels import Floats
from lancehead.learn.loss import expected_result, power_slopes
from lancehead.learn.network.batch import Batch
from lancehead.learn.network.lanes import LANES
from lancehead.learn.network.parameters import DECAY, EPSILON, ROW_LIMIT, Parameters
from lancehead.learn.network.tile import Gradients, Tile

# For a king on files e to h, from its first rank on. Further ranks are as the last that is given.
KING_BUCKETS = {
    1: ["0000"],
    4: ["0011", "2222", "3333"],
    8: ["0122", "3344", "5555", "6666", "6666", "7777"],
}
_OUTPUT_ONE = ROW_SCALE * ROW_SCALE * OUTPUT_SCALE
_NOT_IN_VERSION_1 = (ATTACK_INPUTS,), (STAGES, LEADS, 2)


@dataclass(frozen=True)
class Method:
    rate: float
    loss_power: float = 2
    threads: int = 1


class NetworkModel:
    family = FAMILY

    def __init__(self, start: Parameters, method: Method) -> None:
        self.batch_size = _batch_size(len(start.own), len(start.biases))
        self._method, self._king_buckets = method, _king_buckets(len(start.own))
        self._output_biases = Adam(np.zeros(STAGES, np.float32), EPSILON)
        self.batch = Batch(self.batch_size, self._king_buckets)
        self._threads, self._of_thread = ThreadPoolExecutor(method.threads), threading.local()
        self._lay_tiles(start)

    def _lay_tiles(self, start: Parameters) -> None:
        self._width = len(start.biases)
        self.tiles = [Tile(Parameters(*parts), self.batch_size) for parts in zip(*map(_cut, start), strict=True)]

    @classmethod
    def starting_from(cls, start: NetworkWeights, width: int, seed: int, method: Method) -> Self:
        buckets = max(start.king_buckets) + 1
        if buckets not in KING_BUCKETS or start.king_buckets != _king_buckets(buckets):
            raise InputError("the network to start from has king buckets that learn network does not make")
        if width < start.width:
            raise InputError(f"the network to start from is {start.width} wide, and cannot be made narrower")
        model = cls(Parameters.of(start).widened(width, seed), method)
        model._output_biases.weights[:] = np.divide(start.output_biases, _OUTPUT_ONE)
        return model

    def weights(self) -> NetworkWeights:
        rows = np.concatenate([tile.transformer.rows for tile in self.tiles], axis=-1)[:, : self._width]
        outputs = np.concatenate([tile.output.weights for tile in self.tiles], axis=-1)[..., : self._width]
        biases = np.rint(self._output_biases.weights.astype(float) * _OUTPUT_ONE).astype(int).tolist()
        pieces, attacks = rows[ATTACK_INPUTS:], rows[:ATTACK_INPUTS].astype(np.int8)
        layers = (pieces.tobytes(), outputs.astype(np.int8).tobytes(), attacks.tobytes())
        return NetworkWeights(self._width, self._king_buckets, tuple(biases), *layers)

    def states(self) -> list[Floats]:
        by_parameter = zip(*(tile.optimisers() for tile in self.tiles), strict=True)
        states = [np.concatenate([each.state for each in row], -1)[..., : self._width] for row in by_parameter]
        return [*states[:4], self._output_biases.state, *states[4:]]

    def restore(self, states: list[Floats]) -> None:
        """A checkpoint of version 1 has no attacks or leads, and may be of a narrower built-in network than today's."""
        own, shared, biases, outputs, self._output_biases.state[:], *rest = states
        zeros = (np.zeros((len(own), *shape, own.shape[-1]), np.float32) for shape in _NOT_IN_VERSION_1)
        states = [own, shared, biases, outputs, *(rest or zeros)]
        self._lay_tiles(Parameters(*(state[0] for state in states)))
        for index, state in enumerate(states):
            for tile, part in zip(self.tiles, _cut(state), strict=True):
                tile.optimisers()[index].state[:] = part

    def predict(self, records: Records) -> Floats:
        self.batch.fill(records, self._threads)
        sums = np.sum(list(self._threads.map(lambda tile: tile.forward(self.batch), self.tiles)), axis=0)
        outputs = sums / _OUTPUT_ONE + self._output_biases.weights[self.batch.stages]
        scores = np.empty(len(records), np.float32)
        scores[self.batch.order] = outputs.ravel()[: len(records)] * SCORE_UNIT
        return scores

    def errors(self, scores: Floats, wanted: Floats) -> Floats:
        """The gradient of the mean loss for each output of the last batch, by family and member."""
        slopes = power_slopes(scores, wanted, self._method.loss_power) * np.float32(SCORE_UNIT / len(scores))
        return np.pad(slopes[self.batch.order], (0, -len(slopes) % FAMILY)).reshape(-1, FAMILY)

    def learn(self, records: Records, wanted: Floats, step: int, pace: float) -> float:
        scores, rate = self.predict(records), pace * self._method.rate
        errors = self.errors(scores, wanted)

        def improve(tile: Tile) -> None:
            tile.backward(self.batch, errors, gradients := self._gradients())
            tile.step(gradients, step, rate)

        list(self._threads.map(improve, self.tiles))
        for_biases = np.bincount(self.batch.stages.ravel(), errors.ravel(), STAGES).astype(np.float32)
        self._output_biases.step(for_biases, step, rate, decay=DECAY, limit=ROW_LIMIT)
        return float(((expected_result(scores) - wanted) ** 2).sum())

    def _gradients(self) -> Gradients:
        if not hasattr(self._of_thread, "gradients"):
            self._of_thread.gradients = Gradients(self.tiles[0])
        return self._of_thread.gradients  # type: ignore[no-any-return]


def _batch_size(buckets: int, width: int) -> int:
    """A step takes longer with more weights, so then it is taken less often."""
    return 16_384 if buckets == 1 else 32_768 if width <= 512 else 65_536


def _cut(array: Floats) -> list[Floats]:
    """Into tiles. The last is filled up with zeros: such units get no gradient, and stay so."""
    padded = np.pad(array, [(0, 0)] * (array.ndim - 1) + [(0, -array.shape[-1] % LANES)])
    return np.split(padded, padded.shape[-1] // LANES, axis=-1)


def _king_buckets(count: int) -> bytes:
    layout = KING_BUCKETS[count]
    ranks = (layout[min(rank, len(layout) - 1)] for rank in range(8))
    return bytes(int(bucket) for rank in ranks for bucket in rank[::-1] + rank)
