"""A weight for every pair of pieces on squares.

This is what a piece is worth in company: a knight beside that pawn, a bishop facing this king. There are up to 528
pairs on the board, but a move changes only those of the pieces that it touches. The board is seen from White's side.
"""

from lancehead.compiled.board.bitboards import file_of
from lancehead.compiled.board.pieces import BLACK, WHITE
from lancehead.compiled.board.position import Position, king_square, occupied
from lancehead.compiled.board.views import PIECES_ON_SQUARES, changed_squares, orientation, piece_on_square
from lancehead.compiled.evaluation.scores import ENDING_PHASE, Pair, game_phase, pair
from lancehead.compiled.intrinsics import copy, lowest_bit, without_lowest_bit
from lancehead.compiled.jit import entry, inline
from lancehead.compiled.memory import U8, U16, Array, Pointer, Struct, sized

STAGES = ("late_ending", "ending", "middlegame")
WINGS = ("opposite_wings", "same_wing")
PAIR_TABLES = len(STAGES) * len(WINGS)
NOBODY = 0  # it would be a pawn on the first rank, so its pairs are all worth nothing
_LATE_ENDING_PHASE = 2  # the highest


class Cell(Struct):
    """Small, since the time goes in fetching cells. Only differences between them are used, so both may be offset."""

    middlegame: U8
    endgame: U8


class PairTable(Struct):
    """Symmetric, so that all of one piece's pairs lie in one row. A piece's pair with itself is its square's worth."""

    rows: Array[Array[Cell]] = sized(PIECES_ON_SQUARES, PIECES_ON_SQUARES)


class PairSum(Struct):
    """Zeros are the sum for an empty board."""

    total: Pair
    position: Position
    count: int
    pieces: Array[U16] = sized(33)  # in no order, and then NOBODY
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
    middlegame, endgame = gained[new].middlegame - lost[old].middlegame, gained[new].endgame - lost[old].endgame
    index = 0
    while pieces[index] != NOBODY:  # LLVM would turn a counted loop into vector code, which gathers slowly
        middlegame += gained[pieces[index]].middlegame - lost[pieces[index]].middlegame
        endgame += gained[pieces[index]].endgame - lost[pieces[index]].endgame
        index += 1
    pieces[count], last.places[new] = new, count
    last.count = count + (new != NOBODY)
    last.total += pair(middlegame, endgame)
