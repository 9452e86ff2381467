import chess
import pytest

from lancehead.compiled.board.draws import is_draw
from lancehead.compiled.board.exchange import EXCHANGE_VALUES, wins_at_least
from lancehead.compiled.board.pieces import PIECE_TYPES
from lancehead.compiled.board.position import find_dangerous_squares
from lancehead.compiled.memory import new_array
from lancehead.formats.fen import parse_fen
from lancehead.native.bridge import legal_moves, to_chess_move, to_position
from random_play import random_boards, sample_boards

pytestmark = pytest.mark.usefixtures("compiled")


def exchange(board, origin, target):
    """The textbook recursion, on a board without rules: capture, then let the cheapest attacker answer or not."""
    board = board.copy(stack=False)
    gain = EXCHANGE_VALUES[board.piece_type_at(target) or 0]
    board.set_piece_at(target, piece := board.remove_piece_at(origin))
    if not (answers := board.attackers(not piece.color, target)):
        return gain
    if piece.piece_type == chess.KING:
        return -100_000
    return gain - max(0, exchange(board, min(answers, key=board.piece_type_at), target))


def test_dangerous_squares_are_those_that_a_cheaper_enemy_attacks():
    squares = [0] * PIECE_TYPES
    for board in sample_boards(4, 30):
        find_dangerous_squares(to_position(board), squares)
        for piece_type in (chess.KNIGHT, chess.BISHOP, chess.ROOK, chess.QUEEN):
            expected = chess.SquareSet()
            for square, target in board.piece_map(mask=board.occupied_co[not board.turn] & ~board.kings).items():
                if EXCHANGE_VALUES[target.piece_type] < EXCHANGE_VALUES[piece_type]:
                    expected |= board.attacks(square)
            assert chess.SquareSet(squares[piece_type] & chess.BB_ALL) == expected, board.fen()


def test_static_exchange_is_the_recursive_one():
    for board in sample_boards(4, 150):
        position = to_position(board)
        for move in legal_moves(position):
            known = to_chess_move(move, False)
            if not (known.promotion or board.is_castling(known) or board.is_en_passant(known)):
                value = exchange(board, known.from_square, known.to_square)
                assert wins_at_least(position, move, value), (board.fen(), known)
                assert not wins_at_least(position, move, value + 1), (board.fen(), known)


@pytest.mark.parametrize(
    ("fen", "uci", "value"),
    [
        ("3r3k/8/8/3pP3/8/8/8/K2R4 w - d6", "e5d6", 100),  # the vanished pawn lets the rook defend
        ("7k/P7/8/8/8/8/8/K7 w", "a7a8q", 950),
        ("1r5k/P7/8/8/8/8/8/K7 w", "a7a8q", -100),
    ],
)
def test_exchanges_that_begin_with_a_special_move(fen, uci, value):
    position = to_position(parse_fen(fen))
    [move] = [move for move in legal_moves(position) if to_chess_move(move, False).uci() == uci]
    assert [wins_at_least(position, move, value + extra) for extra in (0, 1)] == [True, False]


def test_draws_by_material_and_clock_match_python_chess():
    special = [
        "7k/8/8/2b5/8/4B3/8/K7 w",
        "7k/8/8/3b4/8/4B3/8/K7 w",
        "7k/8/8/3n4/8/4N3/8/K7 w",
        "R6k/8/6K1/8/8/8/8/8 b - - 100 90",
        "R6k/8/5K2/8/8/8/8/8 b - - 100 90",
    ]
    for board in [*map(parse_fen, special), *random_boards(5, 6, plies=500)]:
        expected = board.is_insufficient_material() or (board.halfmove_clock >= 100 and not board.is_checkmate())
        assert is_draw(to_position(board), new_array(int, 1), 0, 0) == expected, board.fen()


@pytest.mark.parametrize(("cycles", "ply", "drawn"), [(1, 1, False), (1, 4, False), (1, 5, True), (2, 1, True)])
def test_a_repetition_before_the_root_must_be_threefold(cycles, ply, drawn):
    board, keys = chess.Board(), new_array(int, 8)
    for index, move in enumerate(["g1f3", "g8f6", "f3g1", "f6g8"] * cycles):
        keys[index] = to_position(board).key
        board.push_uci(move)
    position = to_position(board)
    position.reversible_plies = 4 * cycles
    assert is_draw(position, keys, 4 * cycles, ply) == drawn
