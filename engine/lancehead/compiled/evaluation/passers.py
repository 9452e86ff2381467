"""How freely each passed pawn can run. What depends only on pawns and kings is in `pawns`."""

from lancehead.compiled.board.bitboards import (
    ahead,
    bit,
    contains,
    distance,
    file_of,
    pawn_step,
    relative_rank,
    relative_square,
)
from lancehead.compiled.board.pieces import ROOK
from lancehead.compiled.board.position import Position, occupied, officers
from lancehead.compiled.evaluation.army import Army, credit
from lancehead.compiled.evaluation.features import (
    PASSED_ADVANCE,
    PASSED_CLEAR_PATH,
    PASSED_OUTRUNS_KING,
    PASSED_ROOK_BEHIND,
)
from lancehead.compiled.intrinsics import set_bits
from lancehead.compiled.jit import inline


@inline
def score_passers(position: Position, us: Army, them: Army) -> None:
    for square in set_bits(us.passed_pawns):
        rank, step = relative_rank(us.color, square), square + pawn_step(us.color)
        is_blocked = contains(occupied(position), step)
        credit(us, PASSED_ADVANCE[is_blocked, contains(them.attacked, step), contains(us.attacked, step), rank])
        credit(us, PASSED_CLEAR_PATH[rank], not ahead(us.color, bit(square)) & (them.occupied | them.attacked))
        credit(us, PASSED_ROOK_BEHIND[rank], ahead(them.color, bit(square)) & us.occupied & position.by_type[ROOK] != 0)

        queening_square = relative_square(us.color, 56 + file_of(square))
        outruns_king = min(7 - rank, 5) < distance(them.king, queening_square) - them.to_move
        credit(us, PASSED_OUTRUNS_KING[not officers(position, them.color), rank], outruns_king)
