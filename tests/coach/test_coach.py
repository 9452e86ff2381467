import chess
import pytest
from chess.engine import Cp, Limit

from coaching import board_of, line_of
from lancehead import Engine
from lancehead.coach.coach import Coach
from lancehead.coach.doubts import stiffest_defence
from lancehead.coach.lines import Line
from lancehead.coach.marks import BLUNDER, BRILLIANT, ERRORS, GOOD, SOUND
from lancehead.coach.material import lasting_gain
from lancehead.coach.winnings import plainest


@pytest.fixture(scope="module")
def engine(compiled):
    with Engine() as engine:
        engine.configure({"Use NNUE": True})
        yield engine


@pytest.fixture
def coach(engine):
    return Coach(engine, Limit(depth=10), game=object())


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


def test_a_tactic_that_rests_on_a_pin_is_no_sacrifice(coach):
    judgement = coach.explain(*last_move("Nc5", "1r3bk1/pp1q1ppp/r2p4/8/4N3/7P/PP3PP1/1Q1RR1K1 w"))
    assert judgement.mark != BRILLIANT and "fork" in judgement.kinds


@pytest.mark.parametrize("clock", [99, 100, 121])
def test_a_draw_that_nobody_claimed_hides_no_blunder(coach, clock):
    judgement = coach.judge(*last_move("Rd4", f"3r2k1/5ppp/8/8/R7/7P/5PP1/6K1 w - - {clock} 80"))
    assert (judgement.mark, judgement.sentence) == (BLUNDER, "Hangs the rook on d4 to 80...Rxd4.")


def test_the_queen_is_a_blunder_in_a_lost_game_too(coach):
    judgement = coach.judge(*last_move("Qd5", "r2r2k1/1q3pp1/2n4p/8/8/5Q1P/5PPK/8 w"))
    assert judgement.mark == BLUNDER and "the queen" in judgement.sentence


def test_of_two_ways_to_win_the_queen_the_plainer_is_named(coach):
    roundabout = line_of("4k3/p3q3/8/8/8/8/P3R3/3KR3 w", "Kc1 Kd7 Rxe7+ Kd6 Kb1 Kc6", 300)
    assert plainest(coach.analyst, roundabout).moves[0].uci() == "e2e7"


@pytest.mark.parametrize(
    ("moves", "sentence"),
    [
        ("e4 e5 Bc4 Nc6 Qh5", "Threatens Qxf7#."),
        ("e4 e5 Bc4 Nc6 Qh5 g6", "Meets the threat of Qxf7#."),
        ("e4 e5 Nf3 Qg5 Nxg5", "Wins the queen."),
        ("e4 e5 Nf3 Nc6 Bb5 a6 Bxc6 dxc6", "Takes back a bishop."),
        ("e4 e6 d4 d5 e5 c5", "Strikes at the pawn on d4."),
        ("Nf3", "Develops the knight on g1."),
    ],
)
def test_any_move_is_explained(coach, moves, sentence):
    assert coach.explain(*last_move(moves)).sentence == sentence


@pytest.mark.parametrize(
    ("fen", "sentence"),
    [
        ("3r2k1/p4ppp/8/8/8/Q7/4RPPP/4R1K1 w", "Forces mate in 2: 1.Re8+ Rxe8 2.Rxe8#."),
        ("2r3k1/7p/8/3N4/8/8/PP6/4K3 w", "Forks the king and the rook on c8, winning a rook."),
        ("8/8/8/4k3/8/8/4PK2/8 w", "Takes the opposition on e3, and wins by force."),
        ("8/8/8/4k3/8/8/1N2K1N1/8 w", "Keeps the draw, since two knights cannot force mate."),
    ],
)
def test_a_hint_says_what_the_move_does(coach, fen, sentence):
    assert coach.hint(chess.Board(fen)).sentence == sentence


def test_a_sound_move_has_the_engines_line_too(coach):
    played, best = line_of("", "d4 d5", 20), line_of("", "e4 e5", 30)
    judgement = coach.explain_line(played, best)
    assert (judgement.mark, judgement.better, judgement.best.moves[0]) == (SOUND, None, best.moves[0])


def test_a_threat_is_drawn_in_the_opponents_colour(coach):
    threat = coach.threat(board_of("e4 e5 Bc4 Nc6 Qh5"))
    assert (threat.sentence, threat.arrows) == ("White threatens Qxf7#.", ((chess.H5, chess.F7, "red"),))
    assert coach.threat(chess.Board()) is None


def test_no_feature_is_listed_against_a_known_draw(coach):
    outlook = coach.outlook(coach.best(chess.Board("7k/8/8/7P/8/8/4B3/K7 w")))
    assert "That is a draw: the bishop is of the wrong colour" in outlook and "counts most" not in outlook
