"""Features of the pawns and kings alone. These change seldom, so `evaluate` caches their sum."""

from lancehead.compiled.board.bitboards import (
    Bitboard,
    ahead,
    beside,
    contains,
    distance,
    east,
    edge_distance,
    file_of,
    file_squares,
    forward,
    pawn_step,
    ranks_beyond,
    rearmost,
    relative_rank,
    whole_files,
)
from lancehead.compiled.board.pieces import PAWN
from lancehead.compiled.evaluation.army import Army, credit
from lancehead.compiled.evaluation.features import (
    BACKWARD,
    CANDIDATE,
    DOUBLED,
    ISOLATED,
    MATERIAL,
    PASSED,
    PASSED_CONNECTED,
    PASSED_ENEMY_KING,
    PASSED_OWN_KING,
    PAWN_COUNT,
    PHALANX,
    SHELTER,
    STORM,
    SUPPORTED,
)
from lancehead.compiled.intrinsics import clamp, popcount, set_bits
from lancehead.compiled.jit import inline


@inline
def score_pawns_and_king(us: Army, them: Army) -> None:
    credit(us, MATERIAL[PAWN], popcount(us.pawns))
    credit(us, PAWN_COUNT[min(popcount(us.pawns), 8)])
    _score_structure(us, them)
    _score_passed_pawns(us, them)
    _score_shelter(us, them)


@inline
def _score_structure(us: Army, them: Army) -> None:
    unopposed = ~ahead(them.color, them.pawns)
    doubled = ahead(them.color, us.pawns)
    isolated = ~beside(whole_files(us.pawns))
    could_be_supported = us.attacks[PAWN] | ahead(us.color, us.attacks[PAWN])
    backward = forward(them.color, (them.attacks[PAWN] | them.pawns) & ~could_be_supported) & ~isolated

    # Crediting 0 or 1 times is faster than a branch that the processor cannot predict.
    for square in set_bits(us.pawns):
        rank, file = relative_rank(us.color, square), edge_distance(file_of(square))
        is_open = contains(unopposed, square)
        credit(us, DOUBLED[file], contains(doubled, square))
        credit(us, ISOLATED[is_open, file], contains(isolated, square))
        credit(us, BACKWARD[is_open, rank], contains(backward, square))
        credit(us, SUPPORTED[is_open, rank], contains(us.attacks[PAWN], square))
        credit(us, PHALANX[rank], contains(east(us.pawns), square))


@inline
def _score_passed_pawns(us: Army, them: Army) -> None:
    leaders = us.pawns & ~ahead(them.color, us.pawns | them.pawns)
    us.passed_pawns = leaders & ~ahead(them.color, beside(them.pawns))
    connected = us.attacks[PAWN] | beside(us.pawns)
    for square in set_bits(us.passed_pawns):
        rank, next_square = relative_rank(us.color, square), square + pawn_step(us.color)
        credit(us, PASSED[rank, edge_distance(file_of(square))])
        credit(us, PASSED_CONNECTED[rank], contains(connected, square))
        credit(us, PASSED_OWN_KING[rank, distance(us.king, next_square)])
        credit(us, PASSED_ENEMY_KING[rank, distance(them.king, next_square)])

    # A candidate has a neighbour at hand, and no enemy pawn beyond those that it meets with its next step.
    distant_guards = ahead(them.color, forward(them.color, them.attacks[PAWN]))
    for square in set_bits(leaders & connected & ~us.passed_pawns & ~distant_guards):
        credit(us, CANDIDATE[relative_rank(us.color, square)])


@inline
def _score_shelter(us: Army, them: Army) -> None:
    """The nearest pawn of each side on each of the three files in front of the king."""
    middle_file = clamp(file_of(us.king), 1, 6)
    in_front = ~ranks_beyond(them.color, us.king)
    for offset in range(-1, 2):
        file = middle_file + offset
        shield = _nearest_rank(us.color, us.pawns & in_front & file_squares(file))
        storm = _nearest_rank(us.color, them.pawns & in_front & file_squares(file))
        credit(us, SHELTER[file == file_of(us.king), edge_distance(file), shield])
        credit(us, STORM[(shield > 0) & (storm == shield + 1), edge_distance(file), storm])


@inline
def _nearest_rank(color: int, pawns: Bitboard) -> int:
    return relative_rank(color, rearmost(color, pawns)) if pawns else 0
