"""Turns a position into its index in a section of a Syzygy table.

`swap` is 1 when the table knows the position with its colours exchanged, and the board upside down.
"""

from math import comb

from lancehead.compiled.board.bitboards import Bitboard, bit, file_of, rank_of, rank_squares
from lancehead.compiled.board.pieces import BLACK, PAWN, WHITE, color_of, type_of
from lancehead.compiled.board.position import Position, pieces
from lancehead.compiled.intrinsics import lowest_bit, popcount, set_bits
from lancehead.compiled.jit import compiled, inline
from lancehead.compiled.memory import U8, U16, Array, table
from lancehead.compiled.tablebase.placements import pawn_placements, pawn_seniority, piece_placements
from lancehead.compiled.tablebase.records import MAX_PIECES, Numbering

# A reflection is any sum of these. The first two are XORed into a square.
_LEFT_RIGHT, _UP_DOWN, _DIAGONAL = 7, 56, 64


def _piece_digits(count: int) -> list[int]:
    placements = piece_placements(count)
    cells = [sum(square << 6 * place for place, square in enumerate(reversed(squares))) for squares in placements]
    digits = [0] * (max(cells) + 1)
    for digit, cell in enumerate(cells):
        digits[cell] = digit
    return digits


_KINGS_DIGITS: Array[int] = table(U16, lambda: _piece_digits(2))
_TRIO_DIGITS: Array[int] = table(U16, lambda: _piece_digits(3))
_SENIORITY: Array[int] = table(U8, lambda: [pawn_seniority(s) if 8 <= s < 56 else 0 for s in range(64)])
_FIRST_PAWN_DIGITS: Array[Array[int]] = table(
    int, lambda: [[pawn_placements(count, s & 3, s >> 3) for s in range(56)] for count in range(1, MAX_PIECES)]
)
_CHOOSE: Array[Array[int]] = table(int, lambda: [[comb(n, k) for n in range(64)] for k in range(MAX_PIECES)])


@inline
def leading_pawn(numbering: Numbering, position: Position, swap: int) -> int:
    """Its square as the table sees the board. Its distance from the edge chooses the section."""
    pawns = _reflect_all(_squares_of(numbering, position, swap, 0), swap * _UP_DOWN)
    leader = lowest_bit(pawns)
    for square in set_bits(pawns):
        if _SENIORITY[square] > _SENIORITY[leader]:
            leader = square
    return leader


@compiled
def index_with_pawns(numbering: Numbering, position: Position, swap: int, leader: int) -> int:
    mirror = _LEFT_RIGHT if file_of(leader) > 3 else 0
    reflection, leader = swap * _UP_DOWN | mirror, leader ^ mirror
    pawns = _reflect_all(_squares_of(numbering, position, swap, 0), reflection)
    juniors = 0
    for square in set_bits(pawns ^ bit(leader)):
        juniors |= bit(_SENIORITY[square])
    digit = _FIRST_PAWN_DIGITS[popcount(juniors)][leader] + _combination(juniors, 0)
    return digit * numbering.strides[0] + _index_of_rest(numbering, position, swap, reflection, pawns)


@compiled
def index_without_pawns(numbering: Numbering, position: Position, swap: int) -> int:
    first = lowest_bit(_squares_of(numbering, position, swap, 0))
    reflection = (_LEFT_RIGHT if file_of(first) > 3 else 0) | (_UP_DOWN if rank_of(first) > 3 else 0)
    for kind in range(numbering.leaders):
        square = lowest_bit(_squares_of(numbering, position, swap, kind)) ^ reflection
        if rank_of(square) != file_of(square):
            reflection |= _DIAGONAL if rank_of(square) > file_of(square) else 0
            break

    cell, taken = 0, 0
    for kind in range(numbering.leaders):
        square = _reflect(lowest_bit(_squares_of(numbering, position, swap, kind)), reflection)
        cell, taken = cell << 6 | square, taken | bit(square)
    digit = _KINGS_DIGITS[cell] if numbering.leaders == 2 else _TRIO_DIGITS[cell]
    return digit * numbering.strides[0] + _index_of_rest(numbering, position, swap, reflection, taken)


@compiled
def _index_of_rest(numbering: Numbering, position: Position, swap: int, reflection: int, taken: Bitboard) -> int:
    """Each later group is a choice among the squares that are still free."""
    index = 0
    for kind in range(numbering.leaders, numbering.kind_count):
        squares = _reflect_all(_squares_of(numbering, position, swap, kind), reflection)
        barred = rank_squares(WHITE, 0) | rank_squares(BLACK, 0) if type_of(numbering.kinds[kind]) == PAWN else 0
        index += _combination(squares, taken | barred) * numbering.strides[kind]
        taken |= squares
    return index


@inline
def _combination(chosen: int, unavailable: int) -> int:
    """The rank of a set of bits among all sets of its size: the combinatorial number system."""
    rank = 0
    for place in set_bits(chosen):
        below = ~(-1 << place)
        rank += _CHOOSE[popcount(chosen & below) + 1][popcount(below & ~unavailable)]
    return rank


@inline
def _squares_of(numbering: Numbering, position: Position, swap: int, kind: int) -> Bitboard:
    piece = numbering.kinds[kind]
    return pieces(position, color_of(piece) ^ swap, type_of(piece))


@inline
def _reflect(square: int, reflection: int) -> int:
    square ^= reflection & 63
    return 8 * file_of(square) + rank_of(square) if reflection & _DIAGONAL else square


@inline
def _reflect_all(squares: Bitboard, reflection: int) -> Bitboard:
    reflected = 0
    for square in set_bits(squares):
        reflected |= bit(_reflect(square, reflection))
    return reflected
