"""Squares, and sets of squares. Square 0 is a1, 7 is h1 and 63 is h8; a bitboard has one bit for each.

Like every compiled integer a bitboard is signed, so one that holds h8 is negative: never use `>>`, `<` or `-` on it.
"""

from lancehead.compiled.board.pieces import BLACK, WHITE
from lancehead.compiled.intrinsics import highest_bit, lowest_bit, shift_right, signed, without_lowest_bit
from lancehead.compiled.jit import inline

Bitboard = int

EVERYWHERE = -1
FILE_A = 0x0101010101010101
FILE_H = signed(FILE_A << 7)
RANK_1 = 0xFF
DARK_SQUARES = signed(0xAA55AA55AA55AA55)
A1, C1, D1, F1, G1 = 0, 2, 3, 5, 6


@inline
def bit(square: int) -> Bitboard:
    return 1 << square


@inline
def contains(squares: Bitboard, square: int) -> bool:
    return squares >> square & 1 != 0


@inline
def several(squares: Bitboard) -> bool:
    return without_lowest_bit(squares) != 0


@inline
def file_of(square: int) -> int:
    return square & 7


@inline
def rank_of(square: int) -> int:
    return square >> 3


@inline
def distance(first: int, second: int) -> int:
    """In king moves."""
    return max(abs(file_of(first) - file_of(second)), abs(rank_of(first) - rank_of(second)))


@inline
def edge_distance(file_or_rank: int) -> int:
    return min(file_or_rank, 7 - file_or_rank)


@inline
def relative_square(color: int, square: int) -> int:
    """The square as `color` sees it from its own side of the board."""
    return square ^ 56 * color


@inline
def relative_rank(color: int, square: int) -> int:
    return rank_of(relative_square(color, square))


@inline
def file_squares(file: int) -> Bitboard:
    return FILE_A << file


@inline
def rank_squares(color: int, rank: int) -> Bitboard:
    """The rank counted from `color`'s side, from 0."""
    return RANK_1 << relative_square(color, 8 * rank)


@inline
def pawn_step(color: int) -> int:
    return 8 if color == WHITE else -8


@inline
def forward(color: int, squares: Bitboard) -> Bitboard:
    return squares << 8 if color == WHITE else shift_right(squares, 8)


@inline
def east(squares: Bitboard) -> Bitboard:
    return (squares & ~FILE_H) << 1


@inline
def west(squares: Bitboard) -> Bitboard:
    return shift_right(squares & ~FILE_A, 1)


@inline
def beside(squares: Bitboard) -> Bitboard:
    return east(squares) | west(squares)


@inline
def ahead(color: int, squares: Bitboard) -> Bitboard:
    """Every square in front of these, on their files."""
    span = forward(color, squares)
    for shift in (8, 16, 32):
        span |= span << shift if color == WHITE else shift_right(span, shift)
    return span


@inline
def whole_files(squares: Bitboard) -> Bitboard:
    return squares | ahead(WHITE, squares) | ahead(BLACK, squares)


@inline
def ranks_beyond(color: int, square: int) -> Bitboard:
    """The ranks in front of the square."""
    return ~RANK_1 << (square & 56) if color == WHITE else ~(EVERYWHERE << (square & 56))


@inline
def rearmost(color: int, squares: Bitboard) -> int:
    """The square nearest to `color`'s first rank. There must be one."""
    return lowest_bit(squares) if color == WHITE else highest_bit(squares)
