"""Knights, bishops, rooks and queens. Scoring them also builds the attack maps that later terms read."""

from lancehead.compiled.board.attacks import piece_attacks
from lancehead.compiled.board.bitboards import (
    Bitboard,
    ahead,
    beside,
    bit,
    file_of,
    file_squares,
    forward,
    rank_squares,
)
from lancehead.compiled.board.pieces import BISHOP, KNIGHT, PAWN, QUEEN, ROOK
from lancehead.compiled.board.position import Position, occupied, straight_sliders
from lancehead.compiled.evaluation.army import Army, credit, note_attacks
from lancehead.compiled.evaluation.features import CASTLING_RIGHTS, MOBILITY, OUTPOST, OUTPOST_IN_REACH, ROOK_FILE
from lancehead.compiled.intrinsics import popcount, set_bits
from lancehead.compiled.jit import inline


@inline
def score_pieces(position: Position, us: Army, them: Army) -> None:
    stuck_pawns = us.pawns & forward(them.color, occupied(position))
    safe = ~(them.attacks[PAWN] | stuck_pawns | us.pawns & rank_squares(us.color, 1) | bit(us.king))
    queens = position.by_type[QUEEN]

    for square in set_bits(us.occupied & position.by_type[KNIGHT]):
        _score_activity(us, them, KNIGHT, square, 0, safe)
    for square in set_bits(us.occupied & position.by_type[BISHOP]):
        _score_activity(us, them, BISHOP, square, occupied(position) ^ queens, safe)
    for square in set_bits(us.occupied & position.by_type[ROOK]):
        batteries = queens | straight_sliders(position) & us.occupied
        _score_activity(us, them, ROOK, square, occupied(position) ^ batteries, safe)
        file = file_squares(file_of(square))
        credit(us, ROOK_FILE[not file & us.pawns, not file & them.pawns])
    for square in set_bits(us.occupied & queens):
        _score_activity(us, them, QUEEN, square, occupied(position), safe)

    _score_outposts(position, us, them, KNIGHT)
    _score_outposts(position, us, them, BISHOP)
    credit(us, CASTLING_RIGHTS[min(popcount(position.castling_rooks & us.occupied), 2)])


@inline
def _score_activity(us: Army, them: Army, piece_type: int, square: int, blockers: Bitboard, safe: Bitboard) -> None:
    attacks = piece_attacks(piece_type, square, blockers)
    note_attacks(us, piece_type, attacks)
    credit(us, MOBILITY[piece_type, popcount(attacks & safe)])
    in_zone = popcount(attacks & them.king_zone)
    us.zone_attacks += in_zone
    us.zone_attackers += in_zone > 0


@inline
def _score_outposts(position: Position, us: Army, them: Army, piece_type: int) -> None:
    """An outpost is an advanced square that no enemy pawn can ever attack."""
    minors = us.occupied & position.by_type[piece_type]
    advanced = rank_squares(us.color, 3) | rank_squares(us.color, 4) | rank_squares(us.color, 5)
    outposts = advanced & ~ahead(them.color, beside(them.pawns))
    supported = outposts & us.attacks[PAWN]
    credit(us, OUTPOST[False, piece_type], popcount(minors & outposts & ~supported))
    credit(us, OUTPOST[True, piece_type], popcount(minors & supported))
    credit(us, OUTPOST_IN_REACH[piece_type], popcount(us.attacks[piece_type] & supported & ~us.occupied))
