import random

import chess
import pytest
from chess.engine import Cp, Mate

from lancehead.errors import InputError
from lancehead.lab.games.referee import Adjudication, adjudicate, open_tablebase
from lancehead.lab.players.player import Reply
from lancehead.play.rules import Fault, by_the_rules, forfeit


def test_the_rules_agree_with_python_chess():
    generator, reasons = random.Random(3), set()
    for _ in range(80):
        board = chess.Board(generator.choice(["7k/8/5K2/8/8/8/8/Q7 w - - 60 1", "k7/p1K5/P7/8/8/8/8/7B b - - 80 1"]))
        while not (ending := by_the_rules(board)):
            assert not board.is_game_over()
            board.push(generator.choice(list(board.legal_moves)))
        assert ending.result == board.result(claim_draw=True)
        reasons.add(ending.reason)
    assert len(reasons) >= 3


def test_stalemate_and_a_mate_on_the_fiftieth_move():
    assert by_the_rules(chess.Board("7k/5Q2/6K1/8/8/8/8/8 b - - 0 1")).reason == "Draw by stalemate"
    assert by_the_rules(chess.Board("R6k/8/6K1/8/8/8/8/8 b - - 100 90")).result == "1-0"


def test_repetition_needs_the_third_time():
    board, endings = chess.Board(), []
    for san in ["Nf3", "Nf6", "Ng1", "Ng8"] * 2:
        board.push_san(san)
        endings.append(by_the_rules(board))
    assert not any(endings[:-1])
    assert "threefold" in endings[-1].reason


def test_a_fallen_flag_against_a_bare_king_is_a_draw():
    board = chess.Board("7k/8/5K2/8/8/8/8/R7 w - - 0 1")
    assert forfeit(board, Fault.TIME_LOSS, "").result == "1/2-1/2"
    assert forfeit(board, Fault.CRASH, "").result == "0-1"


@pytest.mark.parametrize(
    ("scores", "move_number", "result"),
    [
        ([Cp(500), Cp(-600)] * 3, 9, "1-0"),
        ([Mate(-4), Mate(4)] * 3, 9, "0-1"),
        ([Cp(500), Cp(-600)] * 2, 9, None),
        ([Cp(500), Cp(600)] * 3, 9, None),
        ([Cp(500), None] * 9, 9, None),
        ([Cp(10), Cp(0)] * 8, 40, "1/2-1/2"),
        ([Cp(10), Cp(0)] * 8, 39, None),
        ([Cp(0), Cp(11)] + [Cp(0)] * 14, 40, None),
    ],
)
def test_adjudication_by_score(scores, move_number, result):
    board = chess.Board()
    board.fullmove_number = move_number
    ending = adjudicate(board, [Reply(chess.Move.null(), score, 1, 0) for score in scores], Adjudication(500, 10))
    assert (ending and ending.result) == result


@pytest.mark.parametrize(
    ("fen", "result"),
    [
        ("7k/8/8/8/8/8/8/KR6 b - - 0 1", "1-0"),
        ("7K/8/8/8/8/8/8/kr6 b - - 0 1", "0-1"),
        ("7k/8/8/8/8/8/8/KR6 w - - 98 1", None),
        ("7k/8/8/8/8/8/7P/7K w - - 5 1", "1/2-1/2"),
        ("7k/5ppp/8/8/8/8/7P/7K w - - 0 1", None),
    ],
)
def test_adjudication_by_tablebase(test_data, fen, result):
    ending = adjudicate(chess.Board(fen), [], Adjudication(syzygy=str(test_data / "syzygy")))
    assert (ending and ending.result) == result


def test_bad_tablebases(tmp_path):
    with pytest.raises(InputError, match="no Syzygy tables"):
        open_tablebase(str(tmp_path))
    (tmp_path / "KRvK.rtbw").write_bytes(bytes(80))
    with pytest.raises(InputError, match="damaged"):
        adjudicate(chess.Board("7k/8/8/8/8/8/8/KR6 b - - 0 1"), [], Adjudication(syzygy=str(tmp_path)))
