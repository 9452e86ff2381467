"""Features that count only for weights without pair tables. Beside those, they add too little to pay for their time."""

from lancehead.compiled.board.attacks import KNIGHT_ATTACKS
from lancehead.compiled.board.bitboards import (
    DARK_SQUARES,
    FILE_A,
    Bitboard,
    contains,
    file_of,
    forward,
    ranks_beyond,
    relative_square,
    several,
)
from lancehead.compiled.board.pieces import BISHOP, KING, KNIGHT, PAWN, QUEEN, ROOK, type_of
from lancehead.compiled.board.position import Position, occupied, officers
from lancehead.compiled.board.sliders import bishop_attacks, rook_attacks
from lancehead.compiled.board.views import orientation
from lancehead.compiled.evaluation.army import Army, credit, guarded_squares
from lancehead.compiled.evaluation.features import (
    BEHIND_PAWN,
    BISHOP_OWN_PAWNS,
    BISHOP_STUCK_PAWNS,
    CONTESTED_SQUARES,
    FLANK_ATTACKS,
    FLANK_DEFENCES,
    HANGING,
    NEAR_ENEMY_KING,
    NEAR_OWN_KING,
    PAIR,
    QUEEN_HARASSED,
    ROYAL_THREAT,
    SQUARE,
    VALUE_BY_ENEMY_PAWNS,
)
from lancehead.compiled.intrinsics import lowest_bit, popcount, set_bits
from lancehead.compiled.jit import inline
from lancehead.compiled.memory import U8, Array, table

_CENTRAL_FILES = FILE_A * 0b00111100
_FLANK_FILES = (0x07, 0x0F, 0x0F, 0x3C, 0x3C, 0xF0, 0xF0, 0xE0)
_FLANKS: Array[Bitboard] = table(int, lambda: [FILE_A * files for files in _FLANK_FILES])
# [colour][king][square]: the cell of a near-king feature, counted from the cell for seven ranks behind.
_NEAR_KING_CELLS: Array[Array[Array[U8]]] = table(
    U8,
    lambda: [
        [[8 * (7 + sign * (s // 8 - king // 8)) + abs(s % 8 - king % 8) for s in range(64)] for king in range(64)]
        for sign in (1, -1)
    ],
)


@inline
def score_unpaired(position: Position, us: Army, them: Army) -> None:
    _score_placement(position, us, them)
    _score_company(position, us, them)
    _score_flank(us, them)
    _score_lesser_threats(position, us, them)


@inline
def _score_placement(position: Position, us: Army, them: Army) -> None:
    """Where each piece stands: on the board, and as seen from each king."""
    turn, kings_share_wing = orientation(us.color, us.king), (us.king ^ them.king) & 4 == 0
    credit(us, SQUARE[KING, kings_share_wing, 0, 0] + (us.king ^ turn))
    for square in set_bits(us.occupied & ~position.by_type[KING]):
        piece_type = type_of(position.piece_on[square])
        credit(us, SQUARE[piece_type, kings_share_wing, 0, 0] + (square ^ turn))
        credit(us, NEAR_OWN_KING[piece_type, -7, 0] + _NEAR_KING_CELLS[us.color][us.king][square])
        credit(us, NEAR_ENEMY_KING[piece_type, -7, 0] + _NEAR_KING_CELLS[us.color][them.king][square])


@inline
def _score_company(position: Position, us: Army, them: Army) -> None:
    """How the pieces go with each other, and with the pawns."""
    for piece_type in range(KNIGHT, QUEEN + 1):
        count = popcount(us.occupied & position.by_type[piece_type])
        credit(us, VALUE_BY_ENEMY_PAWNS[piece_type, min(popcount(them.pawns), 8)], count)
        credit(us, PAIR[piece_type], count > 1)
    behind_pawns = us.occupied & forward(them.color, position.by_type[PAWN])
    for piece_type in (KNIGHT, BISHOP):
        credit(us, BEHIND_PAWN[piece_type], popcount(behind_pawns & position.by_type[piece_type]))
    stuck_pawns = popcount(us.pawns & forward(them.color, occupied(position)) & _CENTRAL_FILES)
    for square in set_bits(us.occupied & position.by_type[BISHOP]):
        own_shade = DARK_SQUARES if contains(DARK_SQUARES, square) else ~DARK_SQUARES
        hindering = min(popcount(us.pawns & own_shade), 8)
        credit(us, BISHOP_OWN_PAWNS[hindering])
        credit(us, BISHOP_STUCK_PAWNS, hindering * stuck_pawns)


@inline
def _score_flank(us: Army, them: Army) -> None:
    flank = _FLANKS[file_of(them.king)] & ranks_beyond(us.color, relative_square(us.color, 16))
    attackers, attacks = min(us.zone_attackers, 4), popcount(flank & us.attacked) + popcount(flank & us.attacked_twice)
    credit(us, FLANK_ATTACKS[us.has_queen, attackers], attacks)
    credit(us, FLANK_DEFENCES[us.has_queen, attackers], popcount(flank & them.attacked))


@inline
def _score_lesser_threats(position: Position, us: Army, them: Army) -> None:
    their_pieces, guarded = officers(position, them.color), guarded_squares(them, us)
    for attacker in (QUEEN, KING):
        victims = us.attacks[attacker] & ~guarded
        credit(us, ROYAL_THREAT[us.to_move, attacker, False], popcount(victims & them.pawns))
        credit(us, ROYAL_THREAT[us.to_move, attacker, True], popcount(victims & their_pieces))
    hanging = us.attacked & ~them.attacked
    credit(us, HANGING[us.to_move, False], popcount(hanging & them.pawns))
    credit(us, HANGING[us.to_move, True], popcount(hanging & their_pieces))
    credit(us, CONTESTED_SQUARES, popcount(us.attacked & them.attacked & ~guarded))
    queens = them.occupied & position.by_type[QUEEN]
    if queens and not several(queens):  # choosing one of two would favour a colour
        _score_queen_harassment(position, us, lowest_bit(queens), ~(us.occupied | guarded))


@inline
def _score_queen_harassment(position: Position, us: Army, queen: int, safe: Bitboard) -> None:
    """Moves that would attack the queen with gain of time."""
    backed = safe & us.attacked_twice
    by_bishop = bishop_attacks(queen, occupied(position)) & us.attacks[BISHOP] & backed
    by_rook = rook_attacks(queen, occupied(position)) & us.attacks[ROOK] & backed
    credit(us, QUEEN_HARASSED[us.to_move, KNIGHT], popcount(KNIGHT_ATTACKS[queen] & us.attacks[KNIGHT] & safe))
    credit(us, QUEEN_HARASSED[us.to_move, BISHOP], popcount(by_bishop))
    credit(us, QUEEN_HARASSED[us.to_move, ROOK], popcount(by_rook))
