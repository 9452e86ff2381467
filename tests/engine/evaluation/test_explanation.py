import json
import random
import subprocess
import sys

import chess
import pytest

from evaluators import evaluator_with, random_weights
from lancehead.compiled.evaluation.evaluate import evaluate
from lancehead.compiled.evaluation.features import FEATURE_COUNT, ISOLATED
from lancehead.compiled.evaluation.registry import FEATURES
from lancehead.engine.evaluation.chances import to_centipawns
from lancehead.engine.evaluation.explanation import explain
from lancehead.engine.evaluation.weights import Weights, built_in_weights
from lancehead.native.bridge import to_position
from lancehead.ui.cli.main import main

pytestmark = pytest.mark.usefixtures("compiled")
FEN = "r1bq1rk1/pp2bppp/2n1pn2/8/2BP4/2N2N2/PP3PPP/R1BQR1K1 b - - 0 11"


def boards():
    rng, board = random.Random(6), chess.Board()
    for ply in range(900):
        if board.is_game_over():
            board.reset()
        board.push(rng.choice(list(board.legal_moves)))
        if ply % 7 == 0:
            yield board
    yield from map(chess.Board, ["8/8/8/4k3/8/8/8/KR6 b - - 0 1", "8/8/8/4k3/8/8/8/K7 w - - 0 1"])
    yield chess.Board("7k/7p/8/8/8/QQQQQ3/QQQQQ3/KQQQQQ2 w - - 0 1")


@pytest.mark.parametrize("weights", [built_in_weights, lambda: random_weights(with_pairs=False)])
def test_the_parts_sum_to_the_score_that_the_search_uses(weights):
    evaluator = evaluator_with(weights())
    for board in boards():
        explanation = explain(evaluator, board)
        assert explanation.score.relative.score() == to_centipawns(evaluate(evaluator, to_position(board)), board)
        assert sum(group.net for group in explanation.groups) == explanation.score.white().score()
        for group in explanation.groups:
            assert (group.white, group.black) == tuple(
                sum(getattr(feature, side) for feature in group.features) for side in ("white", "black")
            )


def test_a_feature_is_credited_to_its_own_group_and_side():
    isolated = next(feature.indexes for feature in FEATURES if feature.offset == ISOLATED[0, 0])
    weights = Weights(tuple((-90, -90) if index in isolated else (0, 0) for index in range(FEATURE_COUNT)))
    explanation = explain(evaluator_with(weights), chess.Board(FEN))  # only White has an isolated pawn
    [group] = [group for group in explanation.groups if group.net]
    assert (group.name, group.white, group.black) == ("Pawn structure", explanation.score.white().score(), 0)
    assert group.white < 0
    assert [feature.name for feature in group.features if feature.net] == ["Isolated pawns"]


def test_the_starting_position_shows_no_constants():
    groups = explain(evaluator_with(built_in_weights()), chess.Board()).groups
    assert {group.name for group in groups if group.white or group.black} <= {"Material", "Tempo"}


def rows(fen):
    explanation = explain(evaluator_with(built_in_weights()), chess.Board(fen))
    return {feature.name: feature.net for group in explanation.groups for feature in group.features}


def test_material_has_the_traditional_values_and_a_pawn_moves_no_other_piece():
    whole, pawn_down = rows(chess.STARTING_FEN), rows(chess.STARTING_FEN.replace("PPPPPPPP", "PPPPP1PP"))
    names = ("Pawns", "Knights", "Bishops", "Rooks", "Queens")
    assert [pawn_down[name] - whole[name] for name in names] == [-100, 0, 0, 0, 0]
    uneven = rows("1nb1k3/p7/8/8/8/8/P7/R2QK3 w")
    assert [uneven[name] for name in names] == [0, -300, -300, 500, 900]


def test_the_mix_of_pieces_does_not_depend_on_where_they_stand():
    def mix(*moves):
        board = chess.Board()
        for move in moves:
            board.push_san(move)
        board.remove_piece_at(chess.H1)
        pairs = Weights(((0, 0),) * FEATURE_COUNT, random_weights(with_pairs=True).pairs)
        return explain(evaluator_with(pairs), board).groups[1]

    assert mix().name == "Imbalance"
    assert mix("e4", "d5", "Qh5", "Nc6").net == pytest.approx(mix().net, abs=2)


def test_a_piece_is_worth_what_is_lost_without_it(capsys):
    assert main(["eval", "--men", "--json", *FEN.split()]) == 0
    pieces = json.loads(capsys.readouterr().out)["men"]
    assert len(pieces) == len(chess.Board(FEN).piece_map()) - 2
    assert 0 < pieces["a2"] < pieces["c3"] < pieces["d1"] and 0 < pieces["a7"] < pieces["c6"] < pieces["d8"]
    assert main(["eval", "--men", FEN]) == 0
    assert f"{pieces['d8'] / 100:.2f}" in capsys.readouterr().out


def test_text_json_and_uci_agree(capsys):
    assert main(["eval", "--json", *FEN.split()]) == 0
    data = json.loads(capsys.readouterr().out)
    assert sum(group["white"] - group["black"] for group in data["groups"]) == data["score"]
    assert main(["eval", FEN]) == 0
    text = capsys.readouterr().out
    total = next(line for line in text.splitlines() if line.startswith("Total"))
    assert round(100 * float(total.split()[-1])) == data["score"]
    commands = f"position fen {FEN}\neval\nposition fen bad\neval\nquit\n"
    uci = subprocess.run([sys.executable, "-m", "lancehead"], input=commands, capture_output=True, text=True).stdout
    assert text in uci
    assert uci.endswith("there is no valid position\n")


def test_an_impossible_position_is_refused(capsys):
    assert main(["eval", "8/8/8/8/8/8/8/K7 w"]) == 1
    assert capsys.readouterr().err == "lancehead: impossible position 8/8/8/8/8/8/8/K7: Black has no king\n"
