"""A position, and questions about it."""

from lancehead.compiled.board.attacks import (
    BETWEEN,
    DIAGONALS,
    KING_ATTACKS,
    KNIGHT_ATTACKS,
    PAWN_ATTACKS,
    STRAIGHTS,
    pawn_attacks,
)
from lancehead.compiled.board.bitboards import Bitboard
from lancehead.compiled.board.moves import EN_PASSANT, Move, kind_of, target_of
from lancehead.compiled.board.pieces import BISHOP, KING, KNIGHT, PAWN, PIECE_TYPES, QUEEN, ROOK, other, type_of
from lancehead.compiled.board.sliders import bishop_attacks, rook_attacks
from lancehead.compiled.intrinsics import lowest_bit, popcount, set_bits
from lancehead.compiled.jit import compiled, inline
from lancehead.compiled.memory import U8, U16, Array, Struct, sized


class Position(Struct):
    """Small enough to copy for each move, so that no move is ever unmade."""

    piece_on: Array[U8] = sized(64)
    by_type: Array[Bitboard] = sized(PIECE_TYPES)
    by_color: Array[Bitboard] = sized(2)
    castling_rooks: Bitboard
    en_passant: Bitboard  # the target square, but only if the capture is legal
    checkers: Bitboard
    pinned: Bitboard  # pieces of the side to move that shield their king
    key: int
    side: U8
    halfmove_clock: U16
    reversible_plies: U16  # how far back a repetition could lie: a null move resets this, but not the clock


@inline
def occupied(position: Position) -> Bitboard:
    return position.by_color[0] | position.by_color[1]


@inline
def pieces(position: Position, color: int, piece_type: int) -> Bitboard:
    return position.by_color[color] & position.by_type[piece_type]


@inline
def king_square(position: Position, color: int) -> int:
    assert popcount(pieces(position, color, KING)) == 1
    return lowest_bit(pieces(position, color, KING))


@inline
def diagonal_sliders(position: Position) -> Bitboard:
    return position.by_type[BISHOP] | position.by_type[QUEEN]


@inline
def straight_sliders(position: Position) -> Bitboard:
    return position.by_type[ROOK] | position.by_type[QUEEN]


@inline
def officers(position: Position, color: int) -> Bitboard:
    """Knights, bishops, rooks and queens."""
    return position.by_color[color] & ~(position.by_type[PAWN] | position.by_type[KING])


@inline
def captured_type(position: Position, move: Move) -> int:
    """For a capture or promotion; EMPTY if it takes nothing."""
    return PAWN if kind_of(move) == EN_PASSANT else type_of(position.piece_on[target_of(move)])


@inline
def attackers(position: Position, color: int, square: int, blockers: Bitboard) -> Bitboard:
    """The pieces of `color` that would attack `square` if only `blockers` stood in the way."""
    return position.by_color[color] & (
        _leapers(position, color, square)
        | bishop_attacks(square, blockers) & diagonal_sliders(position)
        | rook_attacks(square, blockers) & straight_sliders(position)
    )


@inline
def is_attacked(position: Position, color: int, square: int, blockers: Bitboard) -> bool:
    """Whether there are any `attackers`. Few sliders are in line with a square, so only those are looked at."""
    found = _leapers(position, color, square) & position.by_color[color] != 0
    for sniper in set_bits(snipers(position, color, square)):
        found |= BETWEEN[square][sniper] & blockers == 0
    return found


@inline
def _leapers(position: Position, color: int, square: int) -> Bitboard:
    return (
        PAWN_ATTACKS[other(color)][square] & position.by_type[PAWN]
        | KNIGHT_ATTACKS[square] & position.by_type[KNIGHT]
        | KING_ATTACKS[square] & position.by_type[KING]
    )


@inline
def snipers(position: Position, color: int, square: int) -> Bitboard:
    """The sliders of `color` that would attack `square` on an empty board."""
    aligned = DIAGONALS[square] & diagonal_sliders(position) | STRAIGHTS[square] & straight_sliders(position)
    return aligned & position.by_color[color]


@inline
def find_checking_squares(position: Position, squares: Array[Bitboard]) -> None:
    """For each piece type, the squares from which it would give check."""
    them = other(position.side)
    king = king_square(position, them)
    squares[PAWN], squares[KNIGHT] = PAWN_ATTACKS[them][king], KNIGHT_ATTACKS[king]
    squares[BISHOP], squares[ROOK] = bishop_attacks(king, occupied(position)), rook_attacks(king, occupied(position))
    squares[QUEEN] = squares[BISHOP] | squares[ROOK]


@inline
def find_dangerous_squares(position: Position, squares: Array[Bitboard]) -> None:
    """For each type of piece from knight to queen, where a cheaper enemy piece would attack it."""
    them = other(position.side)
    attacked = squares[KNIGHT] = squares[BISHOP] = pawn_attacks(them, pieces(position, them, PAWN))
    for square in set_bits(pieces(position, them, KNIGHT)):
        attacked |= KNIGHT_ATTACKS[square]
    for square in set_bits(pieces(position, them, BISHOP)):
        attacked |= bishop_attacks(square, occupied(position))
    squares[ROOK] = attacked
    for square in set_bits(pieces(position, them, ROOK)):
        attacked |= rook_attacks(square, occupied(position))
    squares[QUEEN] = attacked


@compiled
def threatened_squares(position: Position) -> Bitboard:
    """Every square that the opponent attacks, looking through our king, which cannot hide behind itself."""
    them = other(position.side)
    blockers = occupied(position) ^ pieces(position, position.side, KING)
    attacked = pawn_attacks(them, pieces(position, them, PAWN)) | KING_ATTACKS[king_square(position, them)]
    for square in set_bits(pieces(position, them, KNIGHT)):
        attacked |= KNIGHT_ATTACKS[square]
    for square in set_bits(diagonal_sliders(position) & position.by_color[them]):
        attacked |= bishop_attacks(square, blockers)
    for square in set_bits(straight_sliders(position) & position.by_color[them]):
        attacked |= rook_attacks(square, blockers)
    return attacked
