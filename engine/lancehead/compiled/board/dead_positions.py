"""Positions from which no sequence of moves can mate. Not all are recognised, but none is by mistake."""

from lancehead.compiled.board.attacks import pawn_attacks
from lancehead.compiled.board.bitboards import DARK_SQUARES, Bitboard, ahead, beside, forward, several
from lancehead.compiled.board.pieces import BISHOP, BLACK, KING, KNIGHT, PAWN, WHITE, other
from lancehead.compiled.board.position import Position, pieces, straight_sliders
from lancehead.compiled.intrinsics import popcount
from lancehead.compiled.jit import compiled, inline

_FEWEST_RAMS = 3  # to close all eight files


@inline
def is_dead(position: Position) -> bool:
    if straight_sliders(position):
        return False
    if not position.by_type[PAWN]:
        return _lacks_mating_material(position)
    if position.by_type[KNIGHT] or popcount(_rammed_pawns(position, WHITE)) < _FEWEST_RAMS:
        return False
    is_calm = not position.checkers and not position.en_passant
    return is_calm and _is_shut_in(position, WHITE) and _is_shut_in(position, BLACK)


@inline
def _lacks_mating_material(position: Position) -> bool:
    knights, bishops = position.by_type[KNIGHT], position.by_type[BISHOP]
    if knights:
        return not several(knights | bishops)
    return not bishops & DARK_SQUARES or not bishops & ~DARK_SQUARES


@compiled
def _is_shut_in(position: Position, us: int) -> bool:
    """Whether our pawns, king and bishops can never give check, nor our pawns promote, capture or be captured."""
    them = other(us)
    if pieces(position, us, PAWN) & ~ahead(them, pieces(position, them, PAWN)):
        return False
    pawns = _pawn_range(position, us)
    their_king, their_bishops = _king_range(position, them), _bishop_range(position, them)
    if pawn_attacks(us, pawns) & (_pawn_range(position, them) | their_king | their_bishops):
        return False
    return not pawns & (their_king | their_bishops) and not _bishop_range(position, us) & their_king


@inline
def _rammed_pawns(position: Position, color: int) -> Bitboard:
    """Those that stand head to head with an enemy pawn."""
    return pieces(position, color, PAWN) & forward(other(color), pieces(position, other(color), PAWN))


@inline
def _pawn_range(position: Position, color: int) -> Bitboard:
    """Where the pawns stand, and the squares that they can advance to."""
    reached, before = pieces(position, color, PAWN), 0
    while reached != before:
        reached, before = reached | forward(color, reached) & ~pieces(position, other(color), PAWN), reached
    return reached


@inline
def _king_range(position: Position, color: int) -> Bitboard:
    """The squares that the king can walk to, capturing if it may, while the rammed pawns stay."""
    barred = _rammed_pawns(position, color) | pawn_attacks(other(color), _rammed_pawns(position, other(color)))
    reached, before = pieces(position, color, KING), 0
    while reached != before:
        row = reached | beside(reached)
        reached, before = reached | (row | forward(WHITE, row) | forward(BLACK, row)) & ~barred, reached
    return reached


@inline
def _bishop_range(position: Position, color: int) -> Bitboard:
    reached, before = pieces(position, color, BISHOP), 0
    while reached != before:
        steps = pawn_attacks(WHITE, reached) | pawn_attacks(BLACK, reached)
        reached, before = reached | steps & ~_rammed_pawns(position, color), reached
    return reached
