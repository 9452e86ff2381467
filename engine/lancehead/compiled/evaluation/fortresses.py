"""The textbook fortresses that a search cannot see through, since the leader can shuffle for fifty moves.

Each is only a reason to discount the lead. If the leader can break in, the search sees the full score beyond.
"""

from lancehead.compiled.board.attacks import KING_ATTACKS, pawn_attacks
from lancehead.compiled.board.bitboards import (
    DARK_SQUARES,
    FILE_A,
    FILE_H,
    Bitboard,
    bit,
    contains,
    distance,
    file_of,
    forward,
    rank_squares,
    ranks_beyond,
    relative_rank,
    relative_square,
    several,
)
from lancehead.compiled.board.pieces import BISHOP, PAWN, QUEEN, ROOK, other
from lancehead.compiled.board.position import Position, king_square, officers, pieces
from lancehead.compiled.intrinsics import lowest_bit
from lancehead.compiled.jit import compiled, inline

_ROOK_FILES = FILE_A | FILE_H
_KNIGHT_FILES = FILE_A * 0b01000010
_ROOM_AGAINST_ROOK = 0x3C3C3C3E3F3F1F0F  # for Black's king, with a-pawns: away from a8, the g-file and h1


@compiled
def is_fortress(position: Position, leader: int) -> bool:
    if _king_holds_rook_pawns(position, leader):
        return True
    if several(officers(position, leader)) or several(pieces(position, leader, PAWN)):
        return False
    if pieces(position, leader, BISHOP):
        return _king_holds_knight_pawn(position, leader)
    if pieces(position, leader, ROOK):
        return _bishop_holds_rook(position, leader)
    return pieces(position, leader, QUEEN) != 0 and _rook_holds_queen(position, leader)


@inline
def _king_holds_rook_pawns(position: Position, leader: int) -> bool:
    """In the corner, unless a bishop can check it there."""
    pawns, bishops = pieces(position, leader, PAWN), pieces(position, leader, BISHOP)
    if not pawns or (pawns & ~FILE_A and pawns & ~FILE_H) or officers(position, leader) != bishops:
        return False
    corner = relative_square(leader, 56 + file_of(lowest_bit(pawns)))
    return not bishops & _shade_of(bit(corner)) and distance(king_square(position, other(leader)), corner) <= 1


@inline
def _king_holds_knight_pawn(position: Position, leader: int) -> bool:
    """Bishop and g6 against g7, with the king by its pawn: to drive it into the corner is to stalemate it."""
    defender = other(leader)
    blocked = pieces(position, leader, PAWN) & _KNIGHT_FILES & rank_squares(leader, 5)
    shield = forward(leader, blocked) & pieces(position, defender, PAWN)
    if not shield:
        return False
    king, pawn = king_square(position, defender), lowest_bit(shield)
    is_nearer = distance(king, pawn) <= min(distance(king_square(position, leader), pawn), 2)
    return is_nearer and relative_rank(defender, king) <= 1


@inline
def _bishop_holds_rook(position: Position, leader: int) -> bool:
    """With a3 against a4, or a4 against a5, and the bishop guarding its pawn, the king must not be cut off."""
    defender = other(leader)
    blocked = pieces(position, leader, PAWN) & _ROOK_FILES & (rank_squares(leader, 2) | rank_squares(leader, 3))
    guarded = forward(leader, blocked) & pieces(position, defender, PAWN)
    if not guarded or not pieces(position, defender, BISHOP) & _shade_of(guarded):
        return False
    king = relative_square(leader, king_square(position, defender))
    return contains(_ROOM_AGAINST_ROOK, king if guarded & FILE_A else king ^ 7)


@inline
def _rook_holds_queen(position: Position, leader: int) -> bool:
    """The king guards a pawn that guards the rook, which keeps the other king out.

    The pawn must be unmoved, or a knight's pawn, so that the queen has no room behind it. A rook's pawn will not do.
    """
    defender = other(leader)
    rooks, king = pieces(position, defender, ROOK), king_square(position, defender)
    anchors = pieces(position, defender, PAWN) & (rank_squares(defender, 1) & ~_ROOK_FILES | _KNIGHT_FILES)
    anchors &= KING_ATTACKS[king] & pawn_attacks(leader, rooks)
    if pieces(position, leader, PAWN) or not anchors:
        return False
    rook = lowest_bit(rooks & pawn_attacks(defender, anchors))
    return contains(ranks_beyond(defender, rook), king_square(position, leader))


@inline
def _shade_of(square: Bitboard) -> Bitboard:
    return DARK_SQUARES if square & DARK_SQUARES else ~DARK_SQUARES
