"""One side's running score, and what the evaluation has found out about that side so far."""

from lancehead.compiled.board.attacks import KING_ATTACKS
from lancehead.compiled.board.bitboards import Bitboard, east, forward, west
from lancehead.compiled.board.pieces import KING, PAWN, PIECE_TYPES, QUEEN
from lancehead.compiled.board.position import Position, king_square, pieces
from lancehead.compiled.evaluation.trace import Term, append_term
from lancehead.compiled.jit import inline
from lancehead.compiled.memory import I32, Array, Pointer, Struct, sized, table

# The king's square and those around it. On an edge the block of nine moves inwards, so that it never shrinks.
_KING_ZONES: Array[Bitboard] = table(
    int, lambda: [0x070707 << 8 * min(max(s // 8 - 1, 0), 5) + min(max(s % 8 - 1, 0), 5) for s in range(64)]
)


class Army(Struct):
    score: I32  # a `Pair`
    weights: Pointer[I32]
    tracing: bool
    terms: Pointer[Term]
    term_count: int

    color: int
    to_move: bool
    has_queen: bool
    king: int
    king_zone: Bitboard
    occupied: Bitboard
    pawns: Bitboard
    passed_pawns: Bitboard

    attacks: Array[Bitboard] = sized(PIECE_TYPES)
    attacked: Bitboard
    attacked_twice: Bitboard
    zone_attackers: int  # how many of our pieces bear on the enemy king's zone
    zone_attacks: int  # and on how many squares, counted for each piece


@inline
def credit(army: Army, feature: int, times: int = 1) -> None:
    """The only way to a weight, so the feature vector comes from the code that plays.

    In a search `tracing` is the constant False, and the compiler drops the counting.
    """
    army.score += army.weights[feature] * times
    if army.tracing:
        army.term_count = append_term(army.terms, army.term_count, feature, times)


@inline
def muster(army: Army, position: Position, color: int) -> None:
    army.color = color
    army.to_move = position.side == color
    army.has_queen = pieces(position, color, QUEEN) != 0
    army.occupied = position.by_color[color]
    army.pawns = pieces(position, color, PAWN)
    army.king = king_square(position, color)
    army.king_zone = _KING_ZONES[army.king]

    advanced = forward(color, army.pawns)
    note_attacks(army, PAWN, east(advanced))
    note_attacks(army, PAWN, west(advanced))
    note_attacks(army, KING, KING_ATTACKS[army.king])


@inline
def note_attacks(army: Army, piece_type: int, attacks: Bitboard) -> None:
    army.attacked_twice |= army.attacked & attacks
    army.attacked |= attacks
    army.attacks[piece_type] |= attacks


@inline
def guarded_squares(us: Army, them: Army) -> Bitboard:
    """Those that we hold with a pawn, or by numbers."""
    return us.attacks[PAWN] | us.attacked_twice & ~them.attacked_twice
