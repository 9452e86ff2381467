import threading
import time
from xml.etree import ElementTree

import chess
import pytest
from chess.engine import EngineTerminatedError, Limit, Mate

from lancehead import Engine, Judgement, Review
from reviewing import SCHOLAR, first_game

QUICK = Limit(depth=6)
BEFORE_THE_BLUNDER = "r1bqkbnr/pppp1ppp/2n5/4p2Q/2B1P3/8/PPPP1PPP/RNB1K1NR b KQkq - 3 3"


@pytest.fixture(scope="module")
def engine(compiled):
    with Engine() as engine:
        yield engine


def as_xml(thing):
    return ElementTree.fromstring(f"<div>{thing._repr_html_().replace('<br>', '<br/>')}</div>")


def test_a_move_is_judged_with_its_mark_kinds_squares_and_lines(engine):
    board = chess.Board(BEFORE_THE_BLUNDER)
    judgement = engine.judge(board, chess.Move.from_uci("g8f6"), QUICK)
    assert isinstance(judgement, Judgement) and board.fen() == BEFORE_THE_BLUNDER
    assert (str(judgement.mark), judgement.kinds[0]) == ("blunder", "allowed mate")
    assert str(judgement) == judgement.sentence == "Allows mate in 1: Qxf7#."
    assert chess.F7 in {*judgement.squares, *(arrow.head for arrow in judgement.arrows)}
    assert (str(judgement.played), judgement.played.score) == ("3...Nf6 4.Qxf7# (#1)", Mate(-1))
    assert board.san(judgement.better.moves[0]) in ("g6", "Qe7", "Qf6", "Nh6")
    assert as_xml(judgement)[0].tag.endswith("svg") and "3...Nf6?? is a blunder" in as_xml(judgement)[1].text


def test_a_good_move_is_judged_too(engine):
    judgement = engine.judge(chess.Board("6k1/5ppp/8/8/8/8/8/R3K3 w Q - 0 1"), "Ra8", QUICK)
    assert (judgement.mark.name, judgement.better) == ("best move", None) and "mate" in str(judgement)


def test_a_game_is_reviewed_and_left_as_it_was(engine):
    game = first_game(SCHOLAR.replace("Müller", "<b>Müller"))
    limit = Limit(depth=8)  # a shallower search can overlook one of the good defences
    before, review = str(game), engine.review(game, limit)
    assert isinstance(review, Review) and str(game) == before
    assert [str(move) for move in review.moves if move.judgement] == ["3...Nf6??"]
    assert review.performance(chess.WHITE).accuracy > review.performance(chess.BLACK).accuracy
    assert review.exercises[0].accepts(chess.Move.from_uci("g7g6")) and review.opening.name == "Bishop's Opening"
    assert str(review).endswith("3...Nf6?? Allows mate in 1: Qxf7#.")
    assert as_xml(review)[0].text.startswith("<b>Müller") and len(as_xml(review).findall(".//tr")) == 2
    assert first_game(review.to_pgn()).end().parent.nags == {4} and review.to_json()["moves"][5]["verdict"]
    assert engine.review(game.end().board(), limit).scores == review.scores


def test_an_explanation_is_a_table_in_a_notebook(engine):
    explanation = engine.explain(chess.Board("8/5k2/8/1P6/8/8/5PK1/8 w - - 0 1"))
    rows = [[cell.text or "" for cell in row] for row in as_xml(explanation).iter("tr")]
    assert [" ".join(row).split() for row in rows] == [
        row.split() for row in str(explanation).splitlines() if row[0] != "-"
    ]


def test_the_coach_has_the_network_unless_told_otherwise_and_the_engine_keeps_its_own():
    def scores():
        return engine.review(first_game("1. e4 c5 *"), QUICK).scores

    with Engine() as engine:
        static, by_default = engine.evaluate([chess.Board()]), scores()
        assert engine.evaluate([chess.Board()]) == static
        engine.configure({"use nnue": False})
        assert scores() != by_default
        engine.configure({"Use NNUE": True, "UCI_LimitStrength": True})
        assert scores() == by_default


@pytest.mark.parametrize("move", ["Ke2", "nonsense", chess.Move.null(), chess.Move.from_uci("e2e5")])
def test_an_illegal_move_is_refused(engine, move):
    with pytest.raises(ValueError, match="not a legal move"):
        engine.judge(chess.Board(), move)


def test_a_damaged_game_is_refused(engine):
    game = first_game("1. e4 *")
    game.end().add_variation(chess.Move.from_uci("e7e4"))
    with pytest.raises(ValueError, match="e7e4 is not a legal move"):
        engine.review(game)
    game.errors.append(ValueError("illegal san"))
    with pytest.raises(ValueError, match="not read whole"):
        engine.review(game)


def test_closing_the_engine_stops_a_review():
    engine = Engine()
    threading.Timer(0.3, engine.close).start()
    began = time.monotonic()
    with pytest.raises(EngineTerminatedError):
        engine.review(first_game(SCHOLAR), Limit(time=100))
    assert time.monotonic() - began < 50
