"""Positions and moves as a Polyglot book writes them."""

from chess.polyglot import POLYGLOT_RANDOM_ARRAY

from lancehead.compiled.board.bitboards import Bitboard, beside, file_of
from lancehead.compiled.board.moves import PROMOTION, Move, origin_of, promoted_type, target_of
from lancehead.compiled.board.pieces import PAWN, WHITE, color_of, other, type_of
from lancehead.compiled.board.position import Position, occupied, pieces
from lancehead.compiled.intrinsics import lowest_bit, set_bits
from lancehead.compiled.jit import compiled, inline
from lancehead.compiled.memory import Array, table

_KEYS: Array[int] = table(int, lambda: POLYGLOT_RANDOM_ARRAY)
_CASTLING, _EN_PASSANT, _WHITE_TO_MOVE = 768, 772, 780  # where each part begins, after the pieces's keys


@compiled
def book_key(position: Position, double_stepped: Bitboard) -> int:
    """For standard chess. `double_stepped` is the pawn that has just advanced two squares, if any."""
    key = _KEYS[_WHITE_TO_MOVE] if position.side == WHITE else 0
    for square in set_bits(occupied(position)):
        piece = position.piece_on[square]
        key ^= _KEYS[64 * (2 * (type_of(piece) - PAWN) + other(color_of(piece))) + square]
    for rook in set_bits(position.castling_rooks):
        key ^= _KEYS[_CASTLING + 2 * color_of(position.piece_on[rook]) + (file_of(rook) == 0)]
    if beside(double_stepped) & pieces(position, position.side, PAWN):  # even a pinned one, unlike in our own key
        key ^= _KEYS[_EN_PASSANT + file_of(lowest_bit(double_stepped))]
    return key


@inline
def book_code(move: Move) -> int:
    promotion = promoted_type(move) - PAWN if move & PROMOTION else 0
    return promotion << 12 | origin_of(move) << 6 | target_of(move)
