import sys
from itertools import pairwise

import chess
import chess.engine
import pytest

from lancehead.compiled.search.values import MATE, MAX_EVALUATION, TABLEBASE_WIN
from lancehead.engine.evaluation.chances import curve_for, material_of, to_centipawns, to_wdl
from lancehead.engine.search.reports import Line

MOVES = [chess.Move.from_uci("e2e4")]


@pytest.mark.parametrize("material", [0, 14, 40, 78, 206])
def test_chances_are_whole_symmetric_and_rise_with_the_value(material):
    chances = [curve_for(material).wdl(value) for value in range(-2000, 2001, 5)]
    assert all(sum(wdl) == 1000 and min(wdl) >= 0 for wdl in chances)
    assert [wdl.win for wdl in chances] == [wdl.loss for wdl in reversed(chances)]
    assert all(worse.win <= better.win for worse, better in pairwise(chances))


@pytest.mark.parametrize(("fen", "material"), [(chess.STARTING_FEN, 78), ("4k3/pp1r4/8/8/8/8/PPN1Q3/4K3 b - -", 21)])
def test_a_score_of_one_pawn_wins_half_of_the_games(fen, material):
    board = chess.Board(fen)
    assert material_of(board) == material
    value = min(range(2000), key=lambda value: abs(to_centipawns(value, board) - 100))
    assert to_wdl(value, board).win == pytest.approx(500, abs=10)
    assert to_centipawns(-value, board) == -to_centipawns(value, board)


def test_proofs_are_certain_and_outrank_any_evaluation():
    guess, proof = Line(MOVES, MAX_EVALUATION, 1, 1), Line(MOVES, TABLEBASE_WIN - 100, 1, 1)
    assert guess.centipawns < proof.centipawns == 19_900
    assert proof.wdl == Line(MOVES, MATE - 1, 1, 1).wdl == (1000, 0, 0)
    assert Line((), -MATE, 0, 0).wdl == (0, 0, 1000)
    assert Line((), 0, 0, 0).wdl == (0, 1000, 0)


def test_uci_shows_chances_only_on_request(compiled):
    board, limit = chess.Board("r3k3/1p3pp1/8/p6p/P6P/5N2/1PP3P1/1Q2K2R b - - 0 30"), chess.engine.Limit(depth=4)
    with chess.engine.SimpleEngine.popen_uci([sys.executable, "-m", "lancehead"], timeout=60) as engine:
        assert "wdl" not in engine.analyse(board, limit)
        wdl = engine.analyse(board, limit, options={"UCI_ShowWDL": True})["wdl"].white()
    assert wdl.total() == 1000
    assert wdl.wins > 900
