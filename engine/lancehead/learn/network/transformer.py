"""The feature transformer, for one tile of its units: rows summed into accumulators, and the gradient of that."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lancehead.compiled.board.views import PIECES_ON_SQUARES
from lancehead.compiled.learning.families import SLOTS
from lancehead.compiled.network.inputs import ATTACK_INPUTS
from lancehead.compiled.network.layers import ROW_SCALE
from lancehead.learn.adam import Adam
from lancehead.learn.kernels import Floats, aligned_zeros, inline_kernel, kernel
from lancehead.learn.network.lanes import LANES, at_least, at_most, convert, load, saturating_add, store
from lancehead.learn.network.parameters import DECAY, EPSILON, OWN_KING, ROW_LIMIT, Parameters

_ATTACK_LIMIT = 127 / ROW_SCALE  # it must fit in a byte

Shorts = NDArray[np.int16]
Bytes = NDArray[np.uint8]


class _Optimisers(NamedTuple):
    own: Adam
    shared: Adam
    biases: Adam
    attacks: Adam


class Transformer:
    def __init__(self, start: Parameters) -> None:
        self.optimisers = _Optimisers(*(Adam(getattr(start, name), EPSILON) for name in _Optimisers._fields))
        self.rows = aligned_zeros((ATTACK_INPUTS + len(start.own) * PIECES_ON_SQUARES, LANES), np.int16)
        self.quantise()

    def quantise(self) -> None:
        own, shared, biases, attacks = (optimiser.weights for optimiser in self.optimisers)
        shared = shared.copy()
        shared[OWN_KING] += biases
        _round_sums(
            attacks.reshape(1, -1), np.zeros(attacks.size, np.float32), self.rows[:ATTACK_INPUTS].reshape(1, -1)
        )
        _round_sums(own.reshape(len(own), -1), shared.ravel(), self.rows[ATTACK_INPUTS:].reshape(len(own), -1))

    def step(self, row_gradients: Floats, number: int, rate: float) -> None:
        attacks, own = (
            row_gradients[:ATTACK_INPUTS],
            row_gradients[ATTACK_INPUTS:].reshape(-1, PIECES_ON_SQUARES, LANES),
        )
        shared = own.sum(axis=0)
        for optimiser, gradient in zip(
            self.optimisers, (own, shared, shared[OWN_KING].sum(axis=0), attacks), strict=True
        ):
            limit = _ATTACK_LIMIT if gradient is attacks else ROW_LIMIT
            optimiser.step(gradient, number, rate, decay=DECAY, limit=limit)
        self.quantise()


@inline_kernel
def transform(spans: NDArray[np.void], rows: Shorts, steps: Shorts, clipped: Bytes) -> None:
    """A family's accumulators, clipped. `steps`, zeros before and after, holds how each differs from the last."""
    for index in range(len(spans)):
        span = spans[index]
        row = load(rows, span["row"])
        store(steps, span["first"], load(steps, span["first"]) + row)
        store(steps, span["end"], load(steps, span["end"]) - row)
    sums = zeros = load(steps, SLOTS) * 0
    for slot in range(SLOTS):
        sums = sums + load(steps, slot)
        store(steps, slot, zeros)
        store(clipped, slot, convert(at_most(at_least(sums, 0), ROW_SCALE), np.uint8))
    store(steps, SLOTS, zeros)


@inline_kernel
def transform_backward(spans: NDArray[np.void], running_gradients: Shorts, row_gradients: Shorts) -> None:
    """A row's gradient is the sum of those of its slots. `running_gradients[n]` is that of all slots before n."""
    for index in range(len(spans)):
        span = spans[index]
        gradient = load(running_gradients, span["end"]) - load(running_gradients, span["first"])
        store(row_gradients, span["row"], saturating_add(load(row_gradients, span["row"]), gradient))


@kernel
def _round_sums(own: Floats, shared: Floats, rows: Shorts) -> None:
    for bucket in range(len(rows)):
        for index in range(len(shared)):
            rows[bucket, index] = np.int32(np.rint((own[bucket, index] + shared[index]) * np.float32(ROW_SCALE)))
