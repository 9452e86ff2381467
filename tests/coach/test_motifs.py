"""The lines are given, so these tests do not depend on the evaluation."""

import chess
import pytest

from coaching import line_of
from lancehead.coach.case import Case
from lancehead.coach.detectors.draws import throws_away_the_win
from lancehead.coach.material import exchange_value, gain_after, lasting_gain
from lancehead.coach.winnings import win_of


@pytest.mark.parametrize(
    ("fen", "moves", "clause"),
    [
        ("r3k3/8/8/3N4/8/8/P7/4K3 w", "Nc7+ Kd7 Nxa8 Kd6", "forks the king and the rook on a8, winning a rook"),
        ("8/8/8/3k3q/8/8/8/R3K3 w", "Ra5+ Ke4 Rxh5 Kd4", "skewers the king and the queen, winning the queen"),
        ("4k3/3p4/4q3/8/8/8/5K2/R7 w", "Re1 Kd8 Rxe6 dxe6", "pins the queen to the king, winning the queen for a rook"),
        (
            "4k3/8/8/4n3/8/8/5P2/K3R3 w",
            "f4 Kd7 fxe5 Ke6",
            "attacks the knight on e5 while it is pinned to the king, winning a knight",
        ),
        ("4k3/8/8/1q6/4N3/8/8/K3R3 w", "Nc3+ Kd7 Nxb5 Kc6", "uncovers check, winning the queen"),
        (
            "6k1/8/8/3q4/8/3B4/8/K2R4 w",
            "Bh7+ Kxh7 Rxd5 Kg6",
            "uncovers an attack on the queen, winning the queen for a bishop",
        ),
        (
            "r3k3/Bpp5/8/8/8/8/8/6K1 b",
            "b6 Bxb6 cxb6 Kf2",
            "traps the bishop on a7, winning a bishop for a pawn",
        ),
        (
            "6k1/6p1/5n2/3b2B1/8/8/8/K2R4 w",
            "Bxf6 gxf6 Rxd5 Kf7",
            "removes a defender of the bishop on d5, winning a knight",
        ),
        ("7k/8/1P6/8/8/8/8/K7 w", "b7 Kg7 b8=Q Kf6", "leads to the promotion of the pawn on b6"),
        ("3rk3/8/8/6B1/8/8/P7/K7 w", "Bxd8 Kxd8 a4", "wins the exchange"),
    ],
)
def test_a_tactic_is_named(fen, moves, clause):
    line = line_of(fen, moves)
    assert str(win_of(line, lasting_gain(line, line.board.turn)).clause) == clause


def test_a_fork_that_is_not_used_is_not_named():
    line = line_of("r3k3/8/8/3N4/8/8/7b/2K4R w", "Nc7+ Kd7 Rxh2 Rb8")
    assert str(win_of(line, lasting_gain(line, chess.WHITE)).clause) == "wins a bishop"


@pytest.mark.parametrize(
    ("fen", "moves", "clause"),
    [
        # It would fork the king and a rook, but it simply takes the queen.
        ("r3k3/2q5/8/3N4/8/8/P7/4K3 w", "Nxc7+ Kd7 a4 Kxc7", "wins the queen for a knight"),
        # The skewered rook is defended, and a pawn falls instead.
        ("8/8/6p1/3k3r/8/8/p7/R3K3 w", "Rd1+ Ke4 Ra1 Kd4 Rxa2 Kc4", "wins a pawn"),
        # The pinned knight gets away.
        ("4k3/8/8/4n3/p7/8/8/K6R w", "Re1 Kd7 Rd1+ Ke6 Rd4 Nc6 Rxa4 Kd5", "wins a pawn"),
        # The attack that is uncovered comes to nothing.
        ("6k1/8/8/3r4/8/3B4/7p/K2R4 w", "Be4 Re5 Bh1 Kf7 Rd2 Ke6 Rxh2 Kd6", "wins a pawn"),
        # The bishop could have fled, so it was not trapped.
        ("r3k3/B1p5/8/8/8/8/8/6K1 b", "c6 Kf2 Rxa7 Ke3", "wins a bishop"),
        # The knight that is traded did not defend the bishop.
        ("6k1/6p1/5n2/b5B1/8/8/8/R4K2 w", "Bxf6 gxf6 Rxa5 Kf7", "wins a knight"),
    ],
)
def test_a_motif_is_not_named_if_the_win_is_plainer(fen, moves, clause):
    line = line_of(fen, moves)
    win = win_of(line, gain_after(line, len(line.moves), line.board.turn))
    assert (win.motifs, str(win.clause)) == ((), clause)


def test_a_piece_for_two_pawns_is_a_gain_even_if_it_takes_a_while():
    line = line_of("rnbq1rk1/pp2ppbp/6p1/3p2B1/3Pn3/2NBPN1P/PP3PP1/R2QK2R b", "Nxg5 Nxg5 e5 Nf3 e4 Bxe4 dxe4 Nxe4 Re8")
    assert str(lasting_gain(line, chess.BLACK)) == "a bishop for two pawns"


def test_a_later_trade_does_not_rename_the_piece_that_was_lost():
    line = line_of("r3kb2/4p3/p7/8/3P4/N7/1P6/4KB2 w", "Bxa6 Rxa6 Kd2 e5 dxe5 Bxa3 bxa3 Kd7")
    assert str(lasting_gain(line, chess.BLACK)) == "a bishop for a pawn"


@pytest.mark.parametrize("moves", ["exd5 Qxd5 Nc3", "exd5 Nf6 Nf3 Nxd5 d4"])
def test_what_is_taken_back_is_no_gain(moves):
    assert lasting_gain(line_of("rnbqkbnr/ppp1pppp/8/3p4/4P3/8/PPPP1PPP/RNBQKBNR w KQkq", moves), chess.WHITE) is None


def test_an_exchange_counts_pieces_behind_and_not_pinned_ones():
    assert exchange_value(chess.Board("3r2k1/8/8/3p4/8/8/3R4/K2R4 w"), chess.Move.from_uci("d2d5")) == 1
    assert exchange_value(chess.Board("3r2k1/8/8/3p4/8/8/3R4/K7 w"), chess.Move.from_uci("d2d5")) == -4
    assert exchange_value(chess.Board("7k/8/5n2/3p4/8/8/1B1R4/K7 w"), chess.Move.from_uci("d2d5")) == 1


@pytest.mark.parametrize(
    ("fen", "moves", "words"),
    [
        ("7k/8/8/8/8/8/5Q2/K7 w", "Qf7", "Stalemates Black"),
        ("8/8/8/8/3k4/8/2P5/K6N w", "c3+ Kxc3", "too little is left to mate with"),
        ("8/8/8/8/3k4/8/2P5/K5NN w", "c3+ Kxc3", "two knights cannot force mate"),
        ("8/5k2/8/7P/8/8/4B3/K7 w", "Kb2 Kg7", "the bishop is of the wrong colour"),
        ("8/5k2/8/7P/8/8/3B4/K7 w", "Kb2 Kg7", None),
        (chess.STARTING_FEN, "Nf3 Nf6 Ng1 Ng8 " * 2, "Allows a draw by repetition"),
        (chess.STARTING_FEN, "e4 e5 d3 d6 " + "Nf3 Nf6 Ng1 Ng8 " * 2, None),
        ("6k1/RR6/8/8/8/6P1/4q1PK/8 w", "Rc7 Qh5+ Kg1 Qd1+ Kh2 Qh5+", "Allows perpetual check after 1...Qh5+"),
    ],
)
def test_draws_are_known(fen, moves, words):
    reason = throws_away_the_win(Case(None, line_of(fen, moves), line_of(fen, moves)))
    assert words in reason.sentence if words else reason is None
