"""`LANES` units of the hidden layer, with every weight that leads into or out of them.

Tiles meet only where their outputs are summed. So threads can take a tile each, with no gradients to merge and the
same result on any number of cores, and the weights in use fit in one core's cache.
"""

import math

import numpy as np
from numpy.typing import NDArray

from lancehead.compiled.learning.families import FAMILY, SLOTS
from lancehead.learn.adam import Adam
from lancehead.learn.kernels import Floats, aligned_zeros, kernel
from lancehead.learn.network.batch import Batch
from lancehead.learn.network.lanes import LANES, convert, load, store
from lancehead.learn.network.output import Output, weigh, weigh_backward
from lancehead.learn.network.parameters import Parameters
from lancehead.learn.network.transformer import Bytes, Shorts, Transformer, transform, transform_backward

_TYPICAL_SUM = 45  # of a row's gradient, for each unit of an activation: the most active units stay within 16 bits
_FEWEST = 512  # a smaller batch is scaled as one of this size, or single gradients would overflow


class Gradients:
    """Memory for one tile's, which a thread uses for each tile in turn, so that it stays in the cache."""

    def __init__(self, tile: "Tile") -> None:
        self.scaled_rows = aligned_zeros(tile.transformer.rows.shape, np.int16)
        self.rows = aligned_zeros(tile.transformer.rows.shape, np.float32)
        self.outputs = aligned_zeros(tile.output.weights.shape, np.float32)


class Tile:
    def __init__(self, start: Parameters, batch_size: int) -> None:
        self.transformer, self.output = Transformer(start), Output(start)
        self._clipped = aligned_zeros((batch_size // FAMILY, SLOTS, LANES), np.uint8)

    def optimisers(self) -> list[Adam]:
        """In the order of `Parameters`."""
        own, shared, biases, attacks = self.transformer.optimisers
        return [own, shared, biases, self.output.stages, attacks, self.output.leads]

    def forward(self, batch: Batch) -> NDArray[np.int32]:
        """Its part of each output, by family and member."""
        sums, by_slot = np.empty((len(batch.families), FAMILY), np.int32), aligned_zeros((SLOTS + 1, LANES), np.int16)
        weights = (self.transformer.rows, self.output.weights)
        _forward(batch.families, batch.terms, *weights, by_slot, self._clipped, sums)
        return sums

    def backward(self, batch: Batch, errors: Floats, gradients: Gradients) -> None:
        """After `forward`. `errors` is the gradient of each output.

        Most of the time goes in adding to the rows' gradients, and that is much faster in 16 bits. So each unit's
        are scaled to fill that range. A sum that still overflows is clipped.
        """
        slopes, by_slot = self.output.slopes(), aligned_zeros((SLOTS + 1, LANES), np.int16)
        noise = np.linalg.norm(errors) * math.sqrt(max(_FEWEST / errors.size, 1))
        quantum = np.maximum(noise * abs(slopes).max(axis=(0, 1, 2)) / _TYPICAL_SUM, 1e-30, dtype=np.float32)
        inputs = (batch.families, batch.terms, self._clipped)
        scaled_slopes = np.divide(slopes, quantum, out=aligned_zeros(slopes.shape, np.float32))
        _backward(*inputs, scaled_slopes, errors, by_slot, gradients.scaled_rows, gradients.outputs)
        _unscale(gradients.scaled_rows, quantum, gradients.rows)

    def step(self, gradients: Gradients, number: int, rate: float) -> None:
        """Leaves the gradients at zero."""
        self.transformer.step(gradients.rows, number, rate)
        self.output.step(gradients.outputs, number, rate)


@kernel
def _forward(
    families: NDArray[np.void],
    terms: NDArray[np.void],
    rows: Shorts,
    output_weights: Shorts,
    accumulators: Shorts,
    clipped: Bytes,
    sums: NDArray[np.int32],
) -> None:
    for index, family in enumerate(families):
        transform(family, terms, rows, accumulators, clipped[index])
        weigh(family, clipped[index], output_weights, sums[index])


@kernel
def _backward(
    families: NDArray[np.void],
    terms: NDArray[np.void],
    clipped: Bytes,
    output_slopes: Floats,
    errors: Floats,
    by_slot: Shorts,
    row_gradients: Shorts,
    output_gradients: Floats,
) -> None:
    for index, family in enumerate(families):
        weigh_backward(family, clipped[index], output_slopes, errors[index], output_gradients, by_slot)
        transform_backward(family, terms, by_slot, row_gradients)


@kernel
def _unscale(scaled: Shorts, quantum: Floats, gradients: Floats) -> None:
    """Leaves `scaled` at zero."""
    for row in range(len(scaled)):
        store(gradients, row, convert(load(scaled, row), np.float32) * load(quantum, 0))
        store(scaled, row, load(scaled, row) * 0)
