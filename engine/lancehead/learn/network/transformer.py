"""The feature transformer, for one tile of its units: rows summed into accumulators, and the gradient of that."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lancehead.compiled.board.views import PIECES_ON_SQUARES
from lancehead.compiled.learning.families import LOOKAHEAD, NO_PARENT, SLOTS
from lancehead.compiled.network.inputs import ATTACK_INPUTS
from lancehead.compiled.network.layers import ROW_SCALE
from lancehead.learn.adam import Adam
from lancehead.learn.kernels import Floats, aligned_zeros, inline_kernel, kernel
from lancehead.learn.network.lanes import LANES, at_least, at_most, convert, load, prefetch, saturating_add, store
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
def _term_indexes(family: np.void) -> range:
    return range(family["first_term"], family["end_term"])


@inline_kernel
def transform(family: np.void, terms: NDArray[np.void], rows: Shorts, sums: Shorts, clipped: Bytes) -> None:
    """A family's accumulators, in `sums` and clipped.

    One total runs through all the terms, and a slot's own are what they add to it. A loop for each slot would end
    where the processor cannot foresee.
    """
    total = before = load(sums, NO_PARENT)
    for index in _term_indexes(family):
        prefetch(rows, terms[LOOKAHEAD:][index]["row"])
        term = terms[index]
        total = total + load(rows, term["row"]) * term["sign"]
        store(sums, term["slot"], total)
    for slot in range(SLOTS):
        total = load(sums, slot)
        accumulator, before = load(sums, family["parents"][slot]) + (total - before), total
        store(sums, slot, accumulator)
        store(clipped, slot, convert(at_most(at_least(accumulator, 0), ROW_SCALE), np.uint8))


@inline_kernel
def transform_backward(family: np.void, terms: NDArray[np.void], by_slot: Shorts, row_gradients: Shorts) -> None:
    """From each accumulator's gradient, those of the rows. What is added to a parent is added to its children too."""
    for slot in range(SLOTS - 1, 1, -1):
        parent = family["parents"][slot]
        store(by_slot, parent, load(by_slot, parent) + load(by_slot, slot))
    for index in _term_indexes(family):
        prefetch(row_gradients, terms[LOOKAHEAD:][index]["row"])
        term = terms[index]
        gradient = load(by_slot, term["slot"]) * term["sign"]
        store(row_gradients, term["row"], saturating_add(load(row_gradients, term["row"]), gradient))


@kernel
def _round_sums(own: Floats, shared: Floats, rows: Shorts) -> None:
    for bucket in range(len(rows)):
        for index in range(len(shared)):
            rows[bucket, index] = np.int32(np.rint((own[bucket, index] + shared[index]) * np.float32(ROW_SCALE)))
