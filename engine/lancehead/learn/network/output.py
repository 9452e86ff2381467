"""The output layer, for one tile of its inputs: a weighted sum of their squares, and the gradient of that."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from lancehead.compiled.learning.families import FAMILY, SLOTS
from lancehead.compiled.network.layers import OUTPUT_SCALE, ROW_SCALE
from lancehead.learn.adam import Adam
from lancehead.learn.kernels import Floats, inline_kernel
from lancehead.learn.network.lanes import convert, dot, load, only_below, store
from lancehead.learn.network.parameters import DECAY, EPSILON, Parameters
from lancehead.learn.network.transformer import Bytes, Shorts

_LIMIT = 127 / OUTPUT_SCALE  # times an activation, it must fit in 16 bits


class Output:
    def __init__(self, start: Parameters) -> None:
        self.stages, self.leads = Adam(start.outputs, EPSILON), Adam(start.leads, EPSILON)
        self.quantise()

    def quantise(self) -> None:
        sums = np.clip(self.stages.weights[:, None] + self.leads.weights, -_LIMIT, _LIMIT)
        self.weights = np.rint(sums * OUTPUT_SCALE).astype(np.int16)

    def slopes(self) -> Floats:
        """How an output grows with an accumulator, for each unit of that: a square's slope is twice its root."""
        return np.asarray(self.weights * np.float32(2 / (OUTPUT_SCALE * ROW_SCALE)))

    def step(self, gradients: Floats, number: int, rate: float) -> None:
        self.stages.step(gradients.sum(axis=1), number, rate, decay=DECAY, limit=_LIMIT)
        self.leads.step(gradients, number, rate, decay=DECAY, limit=2 * _LIMIT)
        self.quantise()


@inline_kernel
def _weights_for(family: np.void, slot: int) -> int:
    return 2 * family["outputs"][slot // 2] + slot % 2  # type: ignore[no-any-return]


@inline_kernel
def _weighted_squares(family: np.void, clipped: Bytes, weights: Shorts, slot: int) -> Any:
    values = convert(load(clipped, slot), np.int16)
    return dot(values, values * load(weights, _weights_for(family, slot)))


@inline_kernel
def weigh(family: np.void, clipped: Bytes, weights: Shorts, sums: NDArray[np.int32]) -> None:
    """The tile's part of each member's output, in the engine's own integers."""
    for member in range(FAMILY):
        ours = _weighted_squares(family, clipped, weights, 2 * member)
        sums[member] = ours + _weighted_squares(family, clipped, weights, 2 * member + 1)


@inline_kernel
def weigh_backward(
    family: np.void, clipped: Bytes, slopes: Floats, errors: Floats, gradients: Floats, by_slot: Shorts
) -> None:
    """From the gradient of each member's output, those of the weights and of the accumulators."""
    for slot in range(SLOTS):
        values, row = convert(load(clipped, slot), np.float32), _weights_for(family, slot)
        error = errors[slot // 2]
        store(gradients, row, load(gradients, row) + values * values * (error * np.float32(1 / ROW_SCALE**2)))
        store(by_slot, slot, convert(only_below(values, ROW_SCALE) * error * load(slopes, row), np.int16))
