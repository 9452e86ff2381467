import chess
import pytest
from chess.engine import Cp, Limit

from lancehead import Engine
from lancehead.coach.coach import Coach
from lancehead.coach.doubts import stiffest_defence
from lancehead.coach.lines import Line
from lancehead.coach.marks import BRILLIANT, ERRORS, GOOD
from lancehead.coach.material import lasting_gain


@pytest.fixture(scope="module")
def engine(compiled):
    with Engine() as engine:
        engine.configure({"Use NNUE": True})
        yield engine


@pytest.fixture
def coach(engine):
    return Coach(engine, Limit(depth=9), game=object())


def last_move(moves, fen=chess.STARTING_FEN):
    board = chess.Board(fen)
    for san in moves.split():
        board.push_san(san)
    move = board.pop()
    return board, move


@pytest.mark.parametrize(
    ("moves", "fen", "sentence"),
    [
        ("d4 d5 c4 e6 Nc3 Nf6 Bg5 Nbd7 cxd5 exd5 Nxd5", None, "Loses a knight for a pawn to 6...Nxd5."),
        ("f3 e5 g4", None, "Allows mate in 1: Qh4#."),
        ("e4 e5 Nf3 Qg5", None, "Hangs the queen to 3.Nxg5."),
        ("e4 e5 Nf3 Qg5 a3", None, "Misses 3.Nxg5, which wins the queen."),
        ("e4 e5 Nf3 Nc6 Bb5 Nf6 O-O a6 a3", None, "Ignores the threat of 5...axb5, and loses the bishop on b5."),
        ("Qxa7", "3r2k1/p4ppp/8/8/8/Q7/4RPPP/4R1K1 w", "Misses mate in 2: 1.Re8+ Rxe8 2.Rxe8#."),
        ("Qf7", "7k/8/8/8/8/8/5Q2/K7 w", "Stalemates Black."),
        (
            "e3",
            "8/8/8/4k3/8/8/4PK2/8 w",
            "Leaves a drawn ending of king and pawn against king, where 1.Ke3 takes the opposition.",
        ),
    ],
)
def test_an_error_gets_its_sentence(coach, moves, fen, sentence):
    judgement = coach.judge(*last_move(moves, fen or chess.STARTING_FEN))
    assert judgement.mark in ERRORS and judgement.sentence == sentence


def test_a_short_mate_is_marked_even_in_a_lost_game(coach):
    judgement = coach.judge(*last_move("Ra7", "3r2k1/5ppp/8/7q/8/8/5PPP/R5K1 w"))
    assert judgement.mark in ERRORS and judgement.sentence.startswith("Allows mate in")


def line_after(earlier, moves, score):
    board, move = last_move(earlier)
    start = board.copy()
    return Line(start, list(map(board.push_san, [board.san(move), *moves.split()])), Cp(score))


def test_a_piece_held_for_long_is_won_whatever_is_given_up_later():
    line = line_after("e4 e5 Ba6", "Nxa6 a3 h6 b3 g6 c3 Bg7 h3 Qh4 d3 Qxh3 Nxh3", -300)
    assert str(lasting_gain(line, chess.BLACK)) == "a bishop"


def test_what_the_winner_of_a_queen_gives_back_for_no_need_is_not_counted(coach):
    line = stiffest_defence(coach.analyst, line_after("e4 e5 Nf3 Qg5", "Nxg5 h6 Nxf7 Kxf7 d3 d6", -750), chess.WHITE)
    assert str(lasting_gain(line, chess.WHITE)) == "the queen"


def test_a_sacrifice_and_an_only_move_are_praised(coach):
    judgement = coach.judge(*last_move("Qg8+", "5r1k/6pp/7N/3Q4/8/2q5/6PP/6K1 w"))
    assert (judgement.mark, judgement.sentence[:41]) == (BRILLIANT, "Offers the queen to force mate in 2: 1.Qg")
    judgement = coach.judge(*last_move("Ke3", "8/8/8/4k3/8/8/4PK2/8 w"))
    assert judgement.mark == GOOD and judgement.sentence.startswith("The only move that keeps a clear advantage")


@pytest.mark.parametrize("moves", ["e4", "e4 e5 Nf3 Nc6 Bb5 a6 Bxc6 dxc6", "e4 e5 Nf3 Qg5 Nxg5"])
def test_an_ordinary_move_is_left_alone(coach, moves):
    assert coach.judge(*last_move(moves)) is None


def test_a_moves_purpose(coach):
    assert coach.explain(*last_move("e4 e5 Bc4 Nc6 Qh5")).sentence == "Threatens Qxf7#."
    assert coach.explain(*last_move("e4 e5 Bc4 Nc6 Qh5 g6")).sentence == "Meets the threat of Qxf7#."
    assert coach.explain(*last_move("e4 e5 Nf3 Qg5 Nxg5")).sentence == "Wins the queen."
