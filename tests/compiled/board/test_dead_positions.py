import random

import chess
import pytest

from lancehead.compiled.board.draws import FIFTY_MOVES, is_draw
from lancehead.compiled.memory import new_array
from lancehead.native.bridge import to_position
from searching import played

pytestmark = pytest.mark.usefixtures("compiled")

KEYS = new_array(int, FIFTY_MOVES)


def is_dead(board):
    return is_draw(to_position(board), KEYS, FIFTY_MOVES, 0)


@pytest.mark.parametrize(
    ("fen", "expected"),
    [
        ("4k3/8/8/1p2p2p/1P2P2P/8/8/4K3 w", True),
        ("3bk3/8/8/p1p1p1p1/P1P1P1P1/8/8/3BK3 b", True),
        ("4k3/p7/8/p1p1p1p1/P1P1P1P1/8/8/4K3 w", True),  # a spare pawn move changes nothing
        ("4k3/8/1p6/pPp1p1p1/P1P1P1P1/8/8/4K3 w", True),
        ("4k3/8/8/1p2p3/1P2P3/8/8/4K3 w", False),  # the kings walk round
        ("2b1k3/8/8/p1p1p1p1/P1P1P1P1/8/8/4K3 w", False),  # the bishop attacks pawns
        ("4k3/1p6/8/p1p1p1p1/P1P1P1P1/8/8/4K3 w", False),  # ...b5
        ("4k3/8/8/p1p1p1p1/P1P1P1P1/8/8/1N2K3 w", False),
        ("4k3/8/8/p1p1p1p1/P1P1P1P1/8/8/R3K3 w", False),
        ("4k3/8/1K6/p1p1p1p1/P1P1P1P1/8/8/8 w", False),
    ],
)
def test_locked_pawns_draw_only_if_nothing_can_get_at_anything(fen, expected):
    board = chess.Board(fen)
    assert {is_dead(each) for each in (board, board.mirror(), board.transform(chess.flip_horizontal))} == {expected}


def walled_board(rng):
    board, rank = chess.Board(None), rng.randint(2, 4)
    for file in range(8):
        if rng.random() < 0.7:
            square = chess.square(file, rank + file % 2 * rng.choice([0, 1, 1, 1]))
            board.set_piece_at(square, chess.Piece.from_symbol("P"))
            board.set_piece_at(square + 8, chess.Piece.from_symbol("p"))
    for symbol in ["K", "k", *rng.sample("BbPp", rng.randint(0, 2))]:
        side = range(8 * rank + 8) if symbol.isupper() else range(8 * rank + 8, 64)
        board.set_piece_at(rng.choice(side), chess.Piece.from_symbol(symbol))
    board.turn = rng.random() < 0.5
    return board


def test_from_a_dead_position_no_move_checks_or_leads_to_a_live_one():
    """So, by induction, no sequence of moves mates."""
    rng = random.Random(1)
    boards = [board for board in (walled_board(rng) for _ in range(3000)) if board.is_valid() and is_dead(board)]
    assert len(boards) > 100
    for board in boards:
        for move in board.legal_moves:
            after = played(board, [move])
            assert not after.is_check() and is_dead(after), (board.fen(), move)
