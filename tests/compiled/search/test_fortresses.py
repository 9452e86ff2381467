"""Draws in which one side has more material. The results are the textbooks', and Stockfish's with Syzygy tables."""

import chess
import pytest

from lancehead.compiled.board.pieces import WHITE
from lancehead.compiled.evaluation.fortresses import is_fortress
from lancehead.native.bridge import to_position
from searching import Player

pytestmark = pytest.mark.usefixtures("compiled")

DRAWN = {
    "wrong bishop": "8/6k1/8/6K1/6BP/8/7P/8 b",
    "knight's pawn, light bishop": "5k2/6p1/6P1/8/4B3/8/2K5/8 w",
    "knight's pawn, dark bishop": "6k1/6p1/6P1/8/4K3/2B5/8/8 w",
    "rook and unmoved pawn": "4k3/4p3/3r4/8/2Q5/5K2/8/8 w",
    "bishop and a5": "8/8/pB6/P2k4/7r/3K4/8/8 b",
    "bishop and a4": "8/8/8/pBk5/P4r2/8/3K4/8 w",
    "locked pawns": "4k3/4b3/8/p1p1p1p1/P1P1P1P1/8/8/4K3 w",
}
WON_BY_WHITE = {
    "the pawns are not yet blocked": "6k1/6p1/8/6P1/4K3/3B4/8/8 w",
    "a bishop's pawn leaves room": "5k2/5p2/5P2/8/8/3BK3/8/8 w",
    "the king is away from its pawn": "8/4K1p1/6P1/8/8/3B4/k7/8 b",
    "the queen has room behind the pawn": "8/3K1k2/5p2/4r3/8/3Q4/8/8 w",
    "the king is cut off": "7k/8/8/6R1/p7/PbK5/8/8 b",
}


@pytest.fixture(scope="module", params=[False, True], ids=["linear", "network"])
def player(request):
    return Player(Hash=4, **{"Use NNUE": request.param})


def scores_for_white(player, fen, nodes):
    """On either wing, and with the colours swapped."""
    board = chess.Board(fen)
    assert board.is_valid()
    other_wing = board.transform(chess.flip_horizontal)
    for seen in (board, other_wing, board.mirror(), other_wing.mirror()):
        player.controller.new_game()
        yield player.line(seen, nodes=nodes).centipawns * (1 if board.turn else -1)


@pytest.mark.parametrize("name", DRAWN)
def test_a_fortress_scores_next_to_nothing(player, name):
    assert max(map(abs, scores_for_white(player, DRAWN[name], nodes=80_000))) < 50


@pytest.mark.parametrize("name", WON_BY_WHITE)
def test_a_win_beside_a_fortress_is_still_a_win(player, name):
    assert min(scores_for_white(player, WON_BY_WHITE[name], nodes=20_000)) > 100


@pytest.mark.parametrize(
    ("fen", "expected"),
    [
        ("8/6k1/6p1/5r2/2Q5/6K1/8/8 w", True),
        ("8/5k2/5p2/4r3/1Q6/6K1/8/8 w", False),
        ("6k1/7p/6r1/8/3Q4/5K2/8/8 w", False),
        ("8/2K3k1/6p1/5r2/2Q5/8/8/8 w", False),
    ],
)
def test_only_a_knights_pawn_may_advance_against_the_queen_and_the_king_must_be_kept_out(fen, expected):
    assert is_fortress(to_position(chess.Board(fen)), WHITE) == expected
