"""The squares that each piece attacks, and the lines between squares."""

from lancehead.compiled.board import geometry
from lancehead.compiled.board.bitboards import Bitboard, beside, forward
from lancehead.compiled.board.pieces import BISHOP, KING, KNIGHT, ROOK
from lancehead.compiled.board.sliders import bishop_attacks, rook_attacks
from lancehead.compiled.jit import inline
from lancehead.compiled.memory import Array, table

_SQUARES = range(64)

KNIGHT_ATTACKS: Array[Bitboard] = table(int, lambda: [geometry.leaps(s, geometry.KNIGHT_STEPS) for s in _SQUARES])
KING_ATTACKS: Array[Bitboard] = table(int, lambda: [geometry.leaps(s, geometry.KING_STEPS) for s in _SQUARES])
PAWN_ATTACKS: Array[Array[Bitboard]] = table(
    int, lambda: [[geometry.leaps(s, steps) for s in _SQUARES] for steps in geometry.PAWN_STEPS]
)
DIAGONALS: Array[Bitboard] = table(int, lambda: [geometry.slides(s, geometry.BISHOP_STEPS) for s in _SQUARES])
STRAIGHTS: Array[Bitboard] = table(int, lambda: [geometry.slides(s, geometry.ROOK_STEPS) for s in _SQUARES])
BETWEEN: Array[Array[Bitboard]] = table(int, lambda: [[geometry.between(a, b) for b in _SQUARES] for a in _SQUARES])
RAY: Array[Array[Bitboard]] = table(int, lambda: [[geometry.ray_through(a, b) for b in _SQUARES] for a in _SQUARES])


@inline
def piece_attacks(piece_type: int, square: int, occupied: Bitboard) -> Bitboard:
    """For any piece but a pawn."""
    if piece_type == KNIGHT:
        return KNIGHT_ATTACKS[square]
    if piece_type == BISHOP:
        return bishop_attacks(square, occupied)
    if piece_type == ROOK:
        return rook_attacks(square, occupied)
    if piece_type == KING:
        return KING_ATTACKS[square]
    return bishop_attacks(square, occupied) | rook_attacks(square, occupied)


@inline
def pawn_attacks(color: int, pawns: Bitboard) -> Bitboard:
    return beside(forward(color, pawns))
