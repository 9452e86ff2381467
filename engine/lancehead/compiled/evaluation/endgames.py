"""Endings where counting misleads: a bare king that must be mated, and leads that do not win."""

from lancehead.compiled.board.bitboards import (
    DARK_SQUARES,
    FILE_A,
    distance,
    edge_distance,
    file_of,
    rank_of,
    several,
)
from lancehead.compiled.board.pieces import BISHOP, KNIGHT, PAWN, QUEEN, ROOK, other
from lancehead.compiled.board.position import Position, officers, pieces, straight_sliders
from lancehead.compiled.evaluation.army import Army, credit
from lancehead.compiled.evaluation.features import MATERIAL, MATING_APPROACH, MATING_CORNER, MATING_EDGE, MATING_FORCE
from lancehead.compiled.evaluation.fortresses import is_fortress
from lancehead.compiled.evaluation.scores import FULL_SCALE
from lancehead.compiled.intrinsics import popcount, set_bits
from lancehead.compiled.jit import compiled, inline

CLEAR_LEAD = 300
FEW_PIECES = 7  # with no more, a known ending may be near
_QUEENSIDE = FILE_A * 0x0F


@inline
def can_mate_bare_king(position: Position, color: int) -> bool:
    if several(position.by_color[other(color)]):
        return False
    bishops = position.by_type[BISHOP]
    has_both_shades = bishops & DARK_SQUARES != 0 and bishops & ~DARK_SQUARES != 0
    has_bishop_and_knight = bishops != 0 and position.by_type[KNIGHT] != 0
    return straight_sliders(position) != 0 or has_both_shades or has_bishop_and_knight


@inline
def score_mating(position: Position, us: Army, them: Army) -> None:
    """Drive the king to the edge, and follow it. Bishop and knight mate only in a corner of the bishop's shade."""
    credit(us, MATING_FORCE)
    for piece_type in range(PAWN, QUEEN + 1):
        credit(us, MATERIAL[piece_type], popcount(position.by_type[piece_type]))
    file, rank = file_of(them.king), rank_of(them.king)
    credit(us, MATING_APPROACH, 14 - abs(file - file_of(us.king)) - abs(rank - rank_of(us.king)))
    credit(us, MATING_EDGE, 6 - edge_distance(file) - edge_distance(rank))
    for knight in set_bits(position.by_type[KNIGHT]):
        credit(us, MATING_APPROACH, 7 - distance(knight, them.king))
    if not straight_sliders(position) and not several(position.by_type[BISHOP]):
        credit(us, MATING_CORNER, abs(7 - file - rank) if position.by_type[BISHOP] & DARK_SQUARES else abs(file - rank))


@inline
def winning_scale(position: Position, leader: int) -> int:
    """How much of the leader's advantage to believe, out of FULL_SCALE."""
    scale = known_ending_scale(position, leader)
    if scale < FULL_SCALE:
        return scale
    pawns = popcount(pieces(position, leader, PAWN))
    if _has_only_opposite_bishops(position, leader):
        return 32 + 8 * min(pawns, 8)
    scale = 88 + 8 * pawns
    if not position.by_type[PAWN] & _QUEENSIDE or not position.by_type[PAWN] & ~_QUEENSIDE:
        scale -= 12
    if _has_opposite_bishops(position, leader):
        scale -= 8
    return min(scale, FULL_SCALE)


@inline
def slight_lead_scale(phase: int) -> int:
    """The fewer the pieces, the less can be made of a lead that is not yet clear."""
    return min(32 + 6 * phase, FULL_SCALE)


@inline
def lead_scale(lead: int, phase: int) -> int:
    least = slight_lead_scale(phase)
    return least + (FULL_SCALE - least) * min(lead, CLEAR_LEAD) // CLEAR_LEAD


@inline
def known_ending_scale(position: Position, leader: int) -> int:
    """Less than FULL_SCALE where the leader has too little force, or faces a fortress."""
    return _sparse_ending_scale(position, leader) if popcount(officers(position, leader)) <= 2 else FULL_SCALE


@compiled
def _sparse_ending_scale(position: Position, leader: int) -> int:
    if is_fortress(position, leader):
        return 4
    if not pieces(position, leader, PAWN):
        force, ours = _force(position, leader), officers(position, leader)
        if force <= 3 or ours == pieces(position, leader, KNIGHT):
            return 4
        if force - _force(position, other(leader)) <= 3:
            return 24
    return FULL_SCALE


@inline
def _force(position: Position, color: int) -> int:
    """In pawns, by the traditional values."""
    rooks, queens = pieces(position, color, ROOK), pieces(position, color, QUEEN)
    return 3 * popcount(officers(position, color)) + 2 * popcount(rooks) + 6 * popcount(queens)


@inline
def _has_opposite_bishops(position: Position, color: int) -> bool:
    bishops = position.by_type[BISHOP]
    one_each = (popcount(bishops) == 2) & (popcount(bishops & position.by_color[color]) == 1)
    return one_each & (popcount(bishops & DARK_SQUARES) == 1)


@inline
def _has_only_opposite_bishops(position: Position, color: int) -> bool:
    return not straight_sliders(position) | position.by_type[KNIGHT] and _has_opposite_bishops(position, color)
