"""Keeps the network's first layer up to date, by the rows of only those pieces that have changed."""

from lancehead.compiled.board.position import Position, king_square, occupied
from lancehead.compiled.board.views import PIECES_ON_SQUARES, changed_squares, orientation, piece_on_square
from lancehead.compiled.intrinsics import copy, lowest_bit, set_bits, starting_at, without_lowest_bit
from lancehead.compiled.jit import compiled, inline
from lancehead.compiled.memory import I16, Array, Struct, sized
from lancehead.compiled.network.layers import MAX_KING_BUCKETS, MAX_WIDTH, Network


class Accumulator(Struct):
    """Zeros are the sums for an empty board."""

    sums: Array[I16] = sized(MAX_WIDTH)
    position: Position
    padding: Array[int] = sized(6)  # to whole cache lines


class Accumulators(Struct):
    """One for each view, so that a king's move into another bucket finds sums that are nearly right."""

    by_view: Array[Array[Array[Accumulator]]] = sized(MAX_KING_BUCKETS, 2, 2)  # bucket, colour, mirrored


@compiled
def accumulate(network: Network, accumulators: Accumulators, position: Position, color: int) -> Array[I16]:
    king = king_square(position, color)
    turn, width = orientation(color, king), network.width
    bucket = network.king_buckets[king ^ turn]
    rows = starting_at(network.rows, bucket * PIECES_ON_SQUARES * width)
    accumulator = accumulators.by_view[bucket][color][turn & 1]
    before, sums = accumulator.position, accumulator.sums

    changed = changed_squares(before, position)
    left, arrived = changed & occupied(before), changed & occupied(position)
    while left and arrived:  # in twos, which halves the passes over the sums
        old = starting_at(rows, piece_on_square(before, lowest_bit(left), color, turn) * width)
        new = starting_at(rows, piece_on_square(position, lowest_bit(arrived), color, turn) * width)
        for index in range(width):
            sums[index] += new[index] - old[index]
        left, arrived = without_lowest_bit(left), without_lowest_bit(arrived)
    for square in set_bits(left):
        _add_row(sums, starting_at(rows, piece_on_square(before, square, color, turn) * width), -1, width)
    for square in set_bits(arrived):
        _add_row(sums, starting_at(rows, piece_on_square(position, square, color, turn) * width), 1, width)
    copy(position, before)
    return sums


@inline
def _add_row(sums: Array[I16], row: Array[I16], sign: int, width: int) -> None:
    for index in range(width):
        sums[index] += sign * row[index]
