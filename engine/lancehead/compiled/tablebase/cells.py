"""How the built-in tables number their positions, and what they say of each.

A placement has two octal digits for each piece, its rank and its file, so one operation reflects them all. Of the
placements that are reflections of each other, only the lowest has a cell.

A cell's value is the plies to mate plus one. So it is even if the side to move wins, and odd if it loses.
"""

from lancehead.compiled.board.bitboards import Bitboard, bit
from lancehead.compiled.intrinsics import popcount
from lancehead.compiled.jit import inline
from lancehead.compiled.memory import U8, Array, Pointer, Struct, sized

MOST_PIECES = 4
DRAWN, MATED, UNSOLVED = 0, 1, 255

# Where reflections can bring the white king. Pawns allow only the one from left to right.
QUEENSIDE, TRIANGLE = 0x0F0F0F0F0F0F0F0F, 0x080C0E0F
_FILES, _RANKS = 0o07070707, 0o70707070


class Ending(Struct):
    piece_count: int
    pieces: Array[U8] = sized(MOST_PIECES)  # from the lowest digits up; the white king is last
    material_keys: Array[int] = sized(2)  # as it is, and with the colours exchanged
    king_squares: Bitboard
    holds_side: Array[bool] = sized(2)  # by side to move; the other is found by trying its moves
    only_draws: bool  # then a cell is one bit
    cells: Pointer[U8]


@inline
def square_of(placement: int, index: int) -> int:
    return placement >> 6 * index & 63


@inline
def moved(placement: int, index: int, square: int) -> int:
    return placement ^ (square_of(placement, index) ^ square) << 6 * index


@inline
def transposed(placement: int) -> int:
    """Reflected in the long diagonal."""
    return (placement & _FILES) << 3 | (placement & _RANKS) >> 3


@inline
def lowest_reflection(ending: Ending, placement: int) -> int:
    unused_bits = 6 * (MOST_PIECES - ending.piece_count)
    placement = min(placement, placement ^ _FILES >> unused_bits)
    if ending.king_squares == QUEENSIDE:
        return placement
    placement = min(placement, placement ^ _RANKS >> unused_bits)
    return min(placement, transposed(placement))


@inline
def cells_per_side(ending: Ending) -> int:
    return popcount(ending.king_squares) << 6 * (ending.piece_count - 1)


@inline
def cell_of(ending: Ending, side: int, placement: int) -> int:
    placement, king = lowest_reflection(ending, placement), ending.piece_count - 1
    king_number = popcount(ending.king_squares & bit(square_of(placement, king)) - 1)
    return (side * cells_per_side(ending) if ending.holds_side[0] else 0) + moved(placement, king, king_number)


@inline
def is_loss(value: int) -> bool:
    return value % 2 == 1


@inline
def best_of(value: int, reply: int) -> int:
    """Our value so far or, if it is better, that of a move that leaves the opponent with `reply`."""
    by_move = DRAWN if reply == DRAWN else reply + 1
    return by_move if _appeal(by_move) > _appeal(value) else value


@inline
def _appeal(value: int) -> int:
    """Win quickly, and lose slowly."""
    return 0 if value == DRAWN else value - UNSOLVED if is_loss(value) else UNSOLVED - value
