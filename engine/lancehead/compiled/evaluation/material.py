"""What the men are worth, which depends on their company."""

from lancehead.compiled.board.pieces import BISHOP, KNIGHT, PAWN, QUEEN, ROOK
from lancehead.compiled.board.position import Position
from lancehead.compiled.evaluation.army import Army, credit
from lancehead.compiled.evaluation.features import (
    MATERIAL,
    PAIR,
    PAWN_COUNT,
    PIECE_LEAD,
    VALUE_BY_ENEMY_PAWNS,
    VALUE_BY_OWN_PAWNS,
)
from lancehead.compiled.intrinsics import clamp, popcount
from lancehead.compiled.jit import inline


@inline
def score_material(position: Position, us: Army, them: Army) -> None:
    own_pawns, enemy_pawns = min(popcount(us.pawns), 8), min(popcount(them.pawns), 8)
    credit(us, MATERIAL[PAWN], popcount(us.pawns))
    credit(us, PAWN_COUNT[own_pawns])
    for piece_type in range(KNIGHT, QUEEN + 1):
        count = popcount(us.men & position.by_type[piece_type])
        credit(us, MATERIAL[piece_type], count)
        credit(us, VALUE_BY_OWN_PAWNS[piece_type, own_pawns], count)
        credit(us, VALUE_BY_ENEMY_PAWNS[piece_type, enemy_pawns], count)
        credit(us, PAIR[piece_type], count > 1)

    minors, rooks = position.by_type[KNIGHT] | position.by_type[BISHOP], position.by_type[ROOK]
    minor_lead = popcount(minors & us.men) - popcount(minors & them.men)
    rook_lead = popcount(rooks & us.men) - popcount(rooks & them.men)
    credit(us, PIECE_LEAD[us.has_queen, clamp(minor_lead, -3, 3), clamp(rook_lead, -2, 2)])
