"""The attack on the enemy king, and the air around our own.

Danger grows faster than the sum of its parts. To stay linear in the weights, most parts are indexed by the number
of attackers, and a rough total indexes a curve.
"""

from lancehead.compiled.board.attacks import KNIGHT_ATTACKS
from lancehead.compiled.board.bitboards import Bitboard
from lancehead.compiled.board.pieces import BISHOP, KING, KNIGHT, QUEEN, ROOK
from lancehead.compiled.board.position import Position, occupied
from lancehead.compiled.board.sliders import bishop_attacks, rook_attacks
from lancehead.compiled.evaluation.army import Army, credit
from lancehead.compiled.evaluation.features import (
    KING_ESCAPES,
    OPEN_LINES,
    PRESSURE,
    SAFE_CHECK,
    WEAK_ZONE_SQUARES,
)
from lancehead.compiled.intrinsics import popcount
from lancehead.compiled.jit import inline


@inline
def score_king_attack(position: Position, us: Army, them: Army) -> None:
    attackers = min(us.zone_attackers, 4)
    weak = us.attacked & ~them.attacked_twice & (~them.attacked | them.attacks[KING] | them.attacks[QUEEN])
    safe = ~us.occupied & (~them.attacked | weak & us.attacked_twice)
    weak_in_zone = popcount(weak & them.king_zone)
    credit(us, WEAK_ZONE_SQUARES[us.has_queen, attackers], weak_in_zone)

    diagonals = bishop_attacks(them.king, occupied(position))
    straights = rook_attacks(them.king, occupied(position))
    checks = _score_checks(us, KNIGHT, safe & KNIGHT_ATTACKS[them.king])
    checks += _score_checks(us, BISHOP, safe & diagonals)
    checks += _score_checks(us, ROOK, safe & straights)
    checks += _score_checks(us, QUEEN, safe & (diagonals | straights))
    pressure = us.zone_attacks + 2 * (us.zone_attackers + weak_in_zone) + 4 * checks
    credit(us, PRESSURE[us.has_queen, min(pressure, 39)])

    credit(them, OPEN_LINES[us.has_queen, min(popcount((diagonals | straights) & ~them.occupied), 20)])
    credit(them, KING_ESCAPES[us.has_queen, popcount(them.attacks[KING] & ~them.occupied & ~us.attacked)])


@inline
def _score_checks(us: Army, piece_type: int, safe_checking_squares: Bitboard) -> int:
    checks = min(popcount(safe_checking_squares & us.attacks[piece_type]), 2)
    credit(us, SAFE_CHECK[us.has_queen, piece_type, min(us.zone_attackers, 4)], checks)
    return checks
