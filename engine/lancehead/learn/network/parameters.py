"""The network's weights as floats: random, or taken from a network, and made wider or cut into tiles."""

from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from lancehead.compiled.board.views import PIECES_ON_SQUARES
from lancehead.compiled.network.inputs import ATTACK_INPUTS
from lancehead.compiled.network.layers import LEADS, MAX_LEAD, OUTPUT_SCALE, ROW_SCALE, STAGES
from lancehead.engine.evaluation.network_file import NetworkWeights
from lancehead.learn.kernels import Floats

DECAY, EPSILON = 0.01, 1e-9
ROW_LIMIT = 1.0  # for each part of a piece's row, so that no sum can overflow 16 bits
OWN_KING = slice(10 * 64, 11 * 64)
_SPREAD, _BIAS = 0.05, 0.1  # of random weights


class Parameters(NamedTuple):
    """The last axis of each is the units. A piece's row is its bucket's own part plus one that all buckets share,
    so that rare buckets learn from the others. Likewise an output's weights are its stage's plus its lead's.
    """

    own: Floats
    shared: Floats
    biases: Floats
    outputs: Floats
    attacks: Floats
    leads: Floats

    @classmethod
    def random(cls, width: int, buckets: int, seed: int) -> Self:
        random = np.random.default_rng(seed)
        return cls._as_floats(
            np.zeros((buckets, PIECES_ON_SQUARES, width)),
            random.normal(0, _SPREAD, (PIECES_ON_SQUARES, width)),
            np.full(width, _BIAS),
            np.tile(random.normal(0, _SPREAD, (2, width)), (STAGES, 1, 1)),
            np.zeros((ATTACK_INPUTS, width)),
            np.zeros((STAGES, LEADS, 2, width)),
        )

    @classmethod
    def of(cls, network: NetworkWeights) -> Self:
        """A file holds only the sums of the parts. Shared parts take the middle, which leaves least to the rest."""
        width = network.width
        rows = np.frombuffer(network.piece_rows, "<i2").reshape(-1, PIECES_ON_SQUARES, width) / ROW_SCALE
        biases = _middle(rows[:, OWN_KING].reshape(-1, width))
        rows[:, OWN_KING] -= biases
        shared = _middle(rows)
        outputs = np.frombuffer(network.output_weights, np.int8).reshape(STAGES, LEADS, 2, width) / OUTPUT_SCALE
        level = outputs[:, MAX_LEAD]
        attacks = np.frombuffer(network.attack_rows or bytes(ATTACK_INPUTS * width), np.int8) / ROW_SCALE
        return cls._as_floats(
            rows - shared, shared, biases, level, attacks.reshape(-1, width), outputs - level[:, None]
        )

    @classmethod
    def _as_floats(cls, *arrays: NDArray[np.floating]) -> Self:
        return cls(*(array.astype(np.float32) for array in arrays))

    def widened(self, width: int, seed: int) -> Self:
        """New units come in twins whose outputs cancel: no score changes, yet each has a gradient from the start."""
        new = self.random((width - len(self.biases)) // 2, len(self.own), seed)
        twins = new._replace(outputs=-new.outputs)
        return self._as_floats(*(np.concatenate(parts, axis=-1) for parts in zip(self, new, twins, strict=True)))


def _middle(rows: NDArray[np.float64]) -> NDArray[np.float64]:
    return np.asarray(np.clip((rows.max(axis=0) + rows.min(axis=0)) / 2, -ROW_LIMIT, ROW_LIMIT))
