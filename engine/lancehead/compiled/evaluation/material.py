"""What the men are worth, which depends on their company."""

from lancehead.compiled.board.pieces import BISHOP, KNIGHT, QUEEN, ROOK
from lancehead.compiled.board.position import Position
from lancehead.compiled.evaluation.army import Army, credit
from lancehead.compiled.evaluation.features import (
    MATERIAL,
    PAIR,
    PIECE_LEAD,
    VALUE_BY_ENEMY_PAWNS,
)
from lancehead.compiled.intrinsics import clamp, popcount
from lancehead.compiled.jit import inline


@inline
def score_material(position: Position, us: Army, them: Army) -> None:
    """Pawns are counted with their structure."""
    enemy_pawns = min(popcount(them.pawns), 8)
    for piece_type in range(KNIGHT, QUEEN + 1):
        count = popcount(us.men & position.by_type[piece_type])
        credit(us, MATERIAL[piece_type], count)
        credit(us, VALUE_BY_ENEMY_PAWNS[piece_type, enemy_pawns], count)
        credit(us, PAIR[piece_type], count > 1)

    minors, rooks = position.by_type[KNIGHT] | position.by_type[BISHOP], position.by_type[ROOK]
    minor_lead = popcount(minors & us.men) - popcount(minors & them.men)
    rook_lead = popcount(rooks & us.men) - popcount(rooks & them.men)
    credit(us, PIECE_LEAD[us.has_queen, clamp(minor_lead, -3, 3), clamp(rook_lead, -2, 2)])
