"""The attack on the enemy king, and the air around our own.

Danger grows faster than the sum of its parts. To stay linear in the weights, most parts are indexed by the number
of attackers, and a rough total indexes a curve.
"""

from lancehead.compiled.board.attacks import KNIGHT_ATTACKS, bishop_attacks, rook_attacks
from lancehead.compiled.board.bitboards import FILE_A, Bitboard, file_of, ranks_beyond, relative_square
from lancehead.compiled.board.pieces import BISHOP, KING, KNIGHT, QUEEN, ROOK
from lancehead.compiled.board.position import Position, occupied
from lancehead.compiled.evaluation.army import Army, credit
from lancehead.compiled.evaluation.features import (
    FLANK_ATTACKS,
    FLANK_DEFENCES,
    KING_ESCAPES,
    OPEN_LINES,
    PRESSURE,
    SAFE_CHECK,
    UNSAFE_CHECK,
    WEAK_ZONE_SQUARES,
    ZONE_ATTACKS,
)
from lancehead.compiled.intrinsics import popcount
from lancehead.compiled.jit import inline
from lancehead.compiled.memory import Array, table

_FLANK_FILES = (0x07, 0x0F, 0x0F, 0x3C, 0x3C, 0xF0, 0xF0, 0xE0)
_FLANKS: Array[Bitboard] = table(int, lambda: [FILE_A * files for files in _FLANK_FILES])


@inline
def score_king_attack(position: Position, us: Army, them: Army) -> None:
    attackers = min(us.zone_attackers, 4)
    weak = us.attacked & ~them.attacked_twice & (~them.attacked | them.attacks[KING] | them.attacks[QUEEN])
    safe = ~us.men & (~them.attacked | weak & us.attacked_twice)
    weak_in_zone = popcount(weak & them.king_zone)
    credit(us, WEAK_ZONE_SQUARES[us.has_queen, attackers], weak_in_zone)

    diagonals = bishop_attacks(them.king, occupied(position))
    straights = rook_attacks(them.king, occupied(position))
    pressure = 2 * (us.zone_attackers + weak_in_zone)
    pressure += _score_attacker(us, KNIGHT, KNIGHT_ATTACKS[them.king], safe)
    pressure += _score_attacker(us, BISHOP, diagonals, safe)
    pressure += _score_attacker(us, ROOK, straights, safe)
    pressure += _score_attacker(us, QUEEN, diagonals | straights, safe)
    credit(us, PRESSURE[us.has_queen, min(pressure, 39)])

    flank = _FLANKS[file_of(them.king)] & ranks_beyond(us.color, relative_square(us.color, 16))
    flank_attacks = popcount(flank & us.attacked) + popcount(flank & us.attacked_twice)
    credit(us, FLANK_ATTACKS[us.has_queen, attackers], flank_attacks)
    credit(us, FLANK_DEFENCES[us.has_queen, attackers], popcount(flank & them.attacked))

    credit(them, OPEN_LINES[us.has_queen, min(popcount((diagonals | straights) & ~them.men), 20)])
    credit(them, KING_ESCAPES[us.has_queen, popcount(them.attacks[KING] & ~them.men & ~us.attacked)])


@inline
def _score_attacker(us: Army, piece_type: int, checking_squares: Bitboard, safe: Bitboard) -> int:
    """Returns the pressure that pieces of this type add."""
    attackers = min(us.zone_attackers, 4)
    checks = checking_squares & us.attacks[piece_type] & ~us.men
    safe_checks = min(popcount(checks & safe), 2)
    credit(us, ZONE_ATTACKS[us.has_queen, piece_type, attackers], us.zone_attacks[piece_type])
    credit(us, SAFE_CHECK[us.has_queen, piece_type, attackers], safe_checks)
    credit(us, UNSAFE_CHECK[us.has_queen, piece_type], checks & ~safe != 0)
    return us.zone_attacks[piece_type] + 4 * safe_checks
