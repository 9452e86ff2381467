import random

import chess
import numpy as np
import pytest

from lancehead.compiled.evaluation.evaluate import Evaluator, evaluate, evaluate_and_trace
from lancehead.compiled.evaluation.features import FEATURE_COUNT
from lancehead.compiled.evaluation.registry import FEATURES
from lancehead.compiled.evaluation.scores import FULL_PHASE, FULL_SCALE
from lancehead.evaluation.weights import Weights, built_in_weights
from lancehead.native.bridge import to_position
from random_play import random_boards

pytestmark = pytest.mark.usefixtures("compiled")

ENDINGS = ["8/8/4k3/8/8/8/8/1N2KB2 w", "8/8/8/4k3/8/8/8/R3K3 b", "7k/8/7P/8/8/8/8/4KB2 w", "7k/5b2/8/8/8/1P6/PB6/K7 b"]


@pytest.fixture(scope="module")
def boards():
    return [*map(chess.Board, ENDINGS), *random_boards(9, 8, plies=300), *random_boards(9, 2, chess960=True)]


@pytest.fixture(scope="module")
def noise():
    """Random weights, so that no mistake can hide behind a small one."""
    rng = random.Random(9)
    return Weights(tuple((rng.randrange(-40, 41), rng.randrange(-40, 41)) for _ in range(FEATURE_COUNT)))


def evaluator_with(weights):
    weights.install(evaluator := Evaluator())
    return evaluator


def features_of(board):
    """White's count of each row of weights, by name."""
    evaluate_and_trace(evaluator := evaluator_with(built_in_weights()), to_position(board))
    return {name: sum(evaluator.trace.counts[0][i] for i in row) for each in FEATURES for name, row in each.rows()}


def test_the_score_is_the_features_times_the_weights(boards, noise):
    evaluator, weights = evaluator_with(noise), np.array(noise.values)
    for board in boards:
        score, trace = evaluate_and_trace(evaluator, to_position(board)), evaluator.trace
        white, black = np.array(trace.counts, np.int64)
        middlegame, endgame = (white - black if board.turn else black - white) @ weights
        tapered = middlegame * trace.phase + endgame * (FULL_PHASE - trace.phase)
        assert score == tapered * trace.scale // (FULL_PHASE * FULL_SCALE), board.fen()


def test_colours_and_wings_are_symmetric(boards, noise):
    evaluator = evaluator_with(noise)
    for board in boards:
        score = evaluate(evaluator, to_position(board))
        assert evaluate(evaluator, to_position(board.mirror())) == score, board.fen()
        if not board.castling_rights:
            assert evaluate(evaluator, to_position(board.transform(chess.flip_horizontal))) == score, board.fen()


def test_cached_equals_uncached(boards, noise):
    cached, uncached = evaluator_with(noise), evaluator_with(noise)
    for position in map(to_position, boards * 2):
        assert evaluate(cached, position) == evaluate_and_trace(uncached, position)


def test_every_feature_is_used(boards, noise):
    evaluator, seen = evaluator_with(noise), np.zeros(FEATURE_COUNT, bool)
    for board in boards:
        evaluate_and_trace(evaluator, to_position(board))
        seen |= np.array(evaluator.trace.counts).any(axis=0)
    assert [feature.name for feature in FEATURES if not seen[feature.indexes].any()] == []


@pytest.mark.parametrize(
    ("fen", "row", "count"),
    [
        ("4k3/7p/8/8/8/2P5/2P5/4K3 w", "doubled", 1),
        ("4k3/7p/8/8/8/2P5/2P5/4K3 w", "isolated.open_file", 2),
        ("4k3/7p/8/8/8/2P5/2P3P1/4K3 w", "passed.rank3", 1),
        ("4k3/7p/8/8/8/2P5/2P3P1/4K3 w", "passed.rank2", 0),
        ("4k3/pp6/8/3N4/4P3/8/8/4K3 w", "outpost.supported", 1),
        ("4k3/ppp5/8/3N4/4P3/8/8/4K3 w", "outpost.supported", 0),
        ("4k3/7p/2n1r3/3P4/8/8/8/K7 b", "threat.waiting.by_pawn", 2),
        ("4k3/7p/2n5/1B6/8/8/8/K7 w", "pinned.to_move", 1),
    ],
)
def test_features_mean_what_their_names_say(fen, row, count):
    assert features_of(chess.Board(fen))[row] == count


@pytest.mark.parametrize(
    "fen",
    [
        "7k/8/7P/8/8/8/8/4KB2 w",  # the wrong bishop
        "8/8/8/4k3/8/8/8/1N2K1N1 w",
        "8/8/4p3/4k3/8/8/8/4KB2 w",
        "8/8/3rk3/8/8/8/8/R3KN2 w",
    ],
)
def test_known_draws_score_under_a_pawn(fen):
    assert abs(evaluate(evaluator_with(built_in_weights()), to_position(chess.Board(fen)))) < 100
