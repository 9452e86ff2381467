import chess
import numpy as np
import pytest

from evaluators import evaluator_with, random_weights
from lancehead.compiled.evaluation.evaluate import evaluate, scale_for, trace_features
from lancehead.compiled.evaluation.features import FEATURE_COUNT
from lancehead.compiled.evaluation.registry import FEATURES
from lancehead.compiled.evaluation.scores import FULL_PHASE, FULL_SCALE
from lancehead.compiled.memory import first_items
from lancehead.engine.evaluation.weights import built_in_weights
from lancehead.native.bridge import to_position
from random_play import random_boards

pytestmark = pytest.mark.usefixtures("compiled")

ENDINGS = ["8/8/4k3/8/8/8/8/1N2KB2 w", "8/8/8/4k3/8/8/8/R3K3 b", "7k/8/7P/8/8/8/8/4KB2 w", "7k/5b2/8/8/8/1P6/PB6/K7 b"]


@pytest.fixture(scope="module")
def boards():
    return [*map(chess.Board, ENDINGS), *random_boards(9, 8, plies=300), *random_boards(9, 2, chess960=True)]


@pytest.fixture(scope="module", params=[False, True], ids=["named terms", "pairs"])
def noise(request):
    return random_weights(with_pairs=request.param)


def counts_of(evaluator, board):
    trace_features(evaluator, to_position(board))
    counts = np.zeros((2, FEATURE_COUNT), np.int64)
    for color in range(2):
        for term in first_items(evaluator.trace.terms[color], evaluator.trace.lengths[color]):
            counts[color, term.feature] += term.count
    return counts


def features_of(board):
    """White's count of each row of weights, by name."""
    white, _ = counts_of(evaluator_with(built_in_weights()), board)
    return {name: white[row].sum() for each in FEATURES for name, row in each.rows()}


def pairs_of(weights, board, phase):
    """For White, from the stored tables as docs/formats.md describes them."""
    if chess.square_file(board.king(chess.WHITE)) < 4:
        board = board.transform(chess.flip_horizontal)
    table = 2 * ((phase > 2) + (phase > 8)) + (chess.square_file(board.king(chess.BLACK)) >= 4)
    cells = np.frombuffer(weights.pairs, np.uint8).reshape(6, -1, 2)[table]
    pieces = np.sort(
        [128 * (piece.piece_type - 1) + 64 * (not piece.color) + s for s, piece in board.piece_map().items()]
    )
    first, second = (pieces[side] for side in np.triu_indices(len(pieces)))
    return (cells[768 * first - first * (first + 1) // 2 + second].astype(int) - 128).sum(axis=0)


def test_the_score_is_the_features_times_the_weights(boards, noise):
    evaluator, weights = evaluator_with(noise), np.array(noise.values)
    for board in boards:
        (white, black), trace = counts_of(evaluator, board), evaluator.trace
        lead = (white - black) @ weights
        if noise.pairs and not trace.is_mating:
            lead += pairs_of(noise, board, trace.phase)
        tapered = lead @ (trace.phase, FULL_PHASE - trace.phase) * (1 if board.turn else -1)
        scale = FULL_SCALE if trace.is_mating else scale_for(evaluator, to_position(board), int(tapered))
        assert evaluate(evaluator, to_position(board)) == tapered * scale // (FULL_PHASE * FULL_SCALE), board.fen()


def test_colours_and_wings_are_symmetric(boards, noise):
    evaluator = evaluator_with(noise)
    for board in boards:
        score = evaluate(evaluator, to_position(board))
        assert evaluate(evaluator, to_position(board.mirror())) == score, board.fen()
        if not board.castling_rights:
            assert evaluate(evaluator, to_position(board.transform(chess.flip_horizontal))) == score, board.fen()


def test_the_score_does_not_depend_on_what_was_evaluated_before(boards, noise):
    evaluator, positions = evaluator_with(noise), list(map(to_position, boards))
    in_order = [evaluate(evaluator, position) for position in positions]
    for index in np.random.default_rng(1).permutation(len(boards)):
        assert evaluate(evaluator, positions[index]) == in_order[index]


def test_every_feature_is_used(boards):
    evaluator = evaluator_with(random_weights(with_pairs=False))
    seen = np.any([counts_of(evaluator, board).any(axis=0) for board in boards], axis=0)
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
        ("4k3/7p/2n1r3/3P4/8/8/8/K7 b", "men_attacked.waiting.pieces2", 1),
        ("4k3/6rp/8/1P6/8/8/8/K1N5 w", "matchup.knight.rook", 1),
        ("4k3/6rp/8/1P6/8/8/8/K1N5 w", "passed_against.rook", 1),
        ("4k3/6rp/8/1P6/8/8/8/K1N5 w", "passed_beside.knight", 1),
        ("4k3/7p/8/1P6/P7/8/8/K7 w", "pawn_race.rank5", 1),
        ("4k3/7p/8/1P6/P7/8/8/K7 b", "pawn_race.rank5", 0),
        ("8/4k2p/8/4K3/8/8/P7/8 w", "kings_facing.pawn_ending.apart0", 1),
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


def test_a_slight_lead_counts_for_less_only_in_endings():
    evaluator = evaluator_with(built_in_weights())
    opening, ending = (to_position(chess.Board(fen)) for fen in (chess.STARTING_FEN, "4k2r/pp4pp/8/8/8/8/PP4PP/R3K3 w"))
    leads = [FULL_PHASE * lead for lead in (0, 100, 300, 900)]
    assert {scale_for(evaluator, opening, lead) for lead in leads} == {FULL_SCALE}
    level, slight, clear, won = (scale_for(evaluator, ending, lead) for lead in leads)
    assert level < slight < clear == won


@pytest.mark.parametrize("missing", ["", "d8", "d8 h8", "b8 c8"])
@pytest.mark.parametrize("square", ["b1", "c1", "h1"])
def test_a_piece_is_worth_keeping_however_great_the_lead(missing, square):
    evaluator, board = evaluator_with(built_in_weights()), chess.Board()
    board.castling_rights = chess.BB_EMPTY
    for name in missing.split():
        board.remove_piece_at(chess.parse_square(name))
    before = evaluate(evaluator, to_position(board))
    board.remove_piece_at(chess.parse_square(square))
    assert evaluate(evaluator, to_position(board)) < before - 100
