"""Evaluations with random weights, in which no mistake can hide behind a small weight."""

from functools import cache

import numpy as np

from lancehead.compiled.evaluation.evaluate import Evaluator
from lancehead.compiled.evaluation.features import FEATURE_COUNT
from lancehead.engine.evaluation.network_file import NetworkWeights
from lancehead.engine.evaluation.weights import Weights
from lancehead.learn.pair_terms import PairTerms


def evaluator_with(weights):
    weights.install(evaluator := Evaluator())
    return evaluator


@cache
def random_weights(with_pairs):
    random = np.random.default_rng(9)
    named = tuple(map(tuple, random.integers(-40, 41, (FEATURE_COUNT, 2)).tolist()))
    if not with_pairs:
        return Weights(named)
    pairs = PairTerms(b"", 0)
    pairs.optimiser.weights[:] = random.integers(-9, 10, pairs.optimiser.weights.shape)
    pairs.refresh()
    return Weights(named, pairs.rounded())


def random_network(width=64, buckets=3):
    random = np.random.default_rng(width)
    rows, outputs = random.integers(-40, 50, (buckets, 768, width)), random.integers(-127, 128, (8, 9, 2, width))
    attacks = random.integers(-127, 128, (4, 768, width))
    king_buckets = bytes(square % buckets for square in range(64))
    biases = tuple(random.integers(-(10**6), 10**6, 8).tolist())
    layers = (rows.astype("<i2"), outputs.astype("i1"), attacks.astype("i1"))
    return NetworkWeights(width, king_buckets, biases, *(layer.tobytes() for layer in layers))
