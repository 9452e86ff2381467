"""A weight for every pair of pieces on squares.

This is what a piece is worth in company: a knight beside that pawn, a bishop facing this king. There are up to 528
pairs on the board, but a move changes only those of the pieces that it touches. The board is seen from White's side.
"""

from lancehead.compiled.board.bitboards import file_of
from lancehead.compiled.board.pieces import BLACK, WHITE
from lancehead.compiled.board.position import Position, king_square, occupied
from lancehead.compiled.board.views import PIECES_ON_SQUARES, changed_squares, orientation, piece_on_square
from lancehead.compiled.evaluation.scores import ENDING_PHASE, Pair, game_phase
from lancehead.compiled.intrinsics import copy, lowest_bit, without_lowest_bit
from lancehead.compiled.jit import entry, inline
from lancehead.compiled.memory import I32, U8, U16, Array, Pointer, Struct, sized

STAGES = ("late_ending", "ending", "middlegame")
WINGS = ("opposite_wings", "same_wing")
PAIR_TABLES = len(STAGES) * len(WINGS)
NOBODY = 0  # it would be a pawn on the first rank, so its pairs are all worth nothing
_LATE_ENDING_PHASE = 2  # the highest
_STRIDE = 4


class PairTable(Struct):
    """Symmetric, so that all of one piece's pairs lie in one row. A piece's pair with itself is its square's worth.

    Each cell is a `Pair`. Only differences between cells are used, so they may all be offset.
    """

    rows: Array[Array[I32]] = sized(PIECES_ON_SQUARES, PIECES_ON_SQUARES)


class PairSum(Struct):
    """Zeros are the sum for an empty board."""

    position: Position
    total: I32
    count: I32
    pieces: Array[U16] = sized(32 + _STRIDE)  # in no order, and then NOBODY
    places: Array[U8] = sized(PIECES_ON_SQUARES)  # in `pieces`


class Pairs(Struct):
    is_used: bool
    tables: Pointer[PairTable]  # shared by all threads
    sums: Array[Array[PairSum]] = sized(PAIR_TABLES, 2)  # table, mirrored


@entry
def pair_table_for(position: Position) -> int:
    phase = game_phase(position)
    stage = (phase > _LATE_ENDING_PHASE) + (phase > ENDING_PHASE)
    return len(WINGS) * stage + (file_of(king_square(position, WHITE) ^ king_square(position, BLACK)) < 4)


@entry
def score_pairs(pairs: Pairs, position: Position) -> Pair:
    """For White."""
    which, turn = pair_table_for(position), orientation(WHITE, king_square(position, WHITE))
    table, last = pairs.tables[which], pairs.sums[which][turn & 1]
    changed, before = changed_squares(last.position, position), last.position
    left, arrived = changed & occupied(before), changed & occupied(position)
    while left | arrived:
        old = piece_on_square(before, lowest_bit(left), WHITE, turn) if left else NOBODY
        new = piece_on_square(position, lowest_bit(arrived), WHITE, turn) if arrived else NOBODY
        _replace(table, last, old, new)
        left, arrived = without_lowest_bit(left), without_lowest_bit(arrived)
    copy(position, before)
    return last.total


@inline
def _replace(table: PairTable, last: PairSum, old: int, new: int) -> None:
    pieces, count = last.pieces, last.count
    if old != NOBODY:
        count -= 1
        place, filler = last.places[old], pieces[count]
        pieces[place], last.places[filler] = filler, place
        pieces[count] = NOBODY
    lost, gained = table.rows[old], table.rows[new]
    change, first = gained[new] - lost[old], 0
    while pieces[first] != NOBODY:  # LLVM would turn a counted loop into vector code, which gathers slowly
        for index in range(first, first + _STRIDE):
            change += gained[pieces[index]] - lost[pieces[index]]
        first += _STRIDE
    pieces[count], last.places[new] = new, count
    last.count = count + (new != NOBODY)
    last.total += change
