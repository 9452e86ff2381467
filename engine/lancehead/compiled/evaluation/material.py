"""What the pieces are worth, which depends on their company."""

from lancehead.compiled.board.pieces import BISHOP, KNIGHT, QUEEN, ROOK
from lancehead.compiled.board.position import Position
from lancehead.compiled.evaluation.army import Army, credit
from lancehead.compiled.evaluation.features import MATERIAL, PIECE_LEAD
from lancehead.compiled.intrinsics import clamp, popcount
from lancehead.compiled.jit import inline


@inline
def score_material(position: Position, us: Army, them: Army) -> None:
    """Pawns are counted with their structure."""
    for piece_type in range(KNIGHT, QUEEN + 1):
        credit(us, MATERIAL[piece_type], popcount(us.occupied & position.by_type[piece_type]))

    minors, rooks = position.by_type[KNIGHT] | position.by_type[BISHOP], position.by_type[ROOK]
    minor_lead = popcount(minors & us.occupied) - popcount(minors & them.occupied)
    rook_lead = popcount(rooks & us.occupied) - popcount(rooks & them.occupied)
    credit(us, PIECE_LEAD[us.has_queen, clamp(minor_lead, -3, 3), clamp(rook_lead, -2, 2)])
