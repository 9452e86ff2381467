"""The feature transformer: keeps the first layer's sums up to date, by the rows of only those inputs that changed."""

from lancehead.compiled.board.pieces import BLACK, WHITE
from lancehead.compiled.board.position import Position
from lancehead.compiled.board.views import PIECES_ON_SQUARES, changed_squares
from lancehead.compiled.intrinsics import copy, local, popcount, starting_at
from lancehead.compiled.jit import compiled, inline
from lancehead.compiled.memory import I16, I32, Array, Struct, sized
from lancehead.compiled.network.inputs import Difference, Inputs, find_difference, find_inputs, flip_for
from lancehead.compiled.network.layers import MAX_KING_BUCKETS, MAX_WIDTH, Network, bucket_for
from lancehead.compiled.vectors import TILE, Tile, add_bytes, add_shorts, copy_tile

_PLIES = 32  # deeper plies share these: any accumulator will do to start from, and a near one is only quicker


class Accumulator(Struct):
    """Zeros are the sums for an empty board, from any view."""

    sums: Array[Array[I16]] = sized(2, MAX_WIDTH)  # by colour
    inputs: Inputs
    buckets: Array[I32] = sized(2)
    flips: Array[I32] = sized(2)
    padding: Array[int] = sized(2)  # to whole cache lines


class Accumulators(Struct):
    by_ply: Array[Accumulator] = sized(_PLIES)
    # The last sums of each view, so that a king's move into another bucket finds some that are nearly right.
    by_view: Array[Array[Array[Accumulator]]] = sized(MAX_KING_BUCKETS, 2, 2)  # bucket, colour, mirrored
    inputs: Inputs
    difference: Difference
    view_difference: Difference


@compiled
def accumulate(network: Network, accumulators: Accumulators, position: Position, ply: int) -> Accumulator:
    """Moves do not touch the sums. Only when a score is needed are they made, from those of a position close by."""
    inputs, target = accumulators.inputs, accumulators.by_ply[ply % _PLIES]
    source = _nearest(accumulators, position, ply)
    find_inputs(position, network.sees_attacks, inputs)
    find_difference(source.inputs, inputs, accumulators.difference)
    for color in (WHITE, BLACK):
        bucket, flip = bucket_for(network.king_buckets, position, color), flip_for(position, color)
        if bucket == source.buckets[color] and flip == source.flips[color]:
            _update(network, accumulators.difference, bucket, flip, source.sums[color], target.sums[color])
        else:
            _refresh(network, accumulators, color, bucket, flip, target.sums[color])
        target.buckets[color], target.flips[color] = bucket, flip
    copy(inputs, target.inputs)
    return target


@inline
def _nearest(accumulators: Accumulators, position: Position, ply: int) -> Accumulator:
    """Mostly the parent's. If its score came from the table, then a sibling's or the grandparent's."""
    best = 1 << 20
    for back in range(3):
        index = (ply - back) % _PLIES
        distance = popcount(changed_squares(accumulators.by_ply[index].inputs.position, position))
        best = min(best, distance * _PLIES + index)
    return accumulators.by_ply[best % _PLIES]


@compiled
def _refresh(
    network: Network, accumulators: Accumulators, color: int, bucket: int, flip: int, sums: Array[I16]
) -> None:
    kept = accumulators.by_view[bucket][color][flip & 1]
    find_difference(kept.inputs, accumulators.inputs, accumulators.view_difference)
    _update(network, accumulators.view_difference, bucket, flip, kept.sums[color], kept.sums[color])
    copy(accumulators.inputs, kept.inputs)
    for start in range(0, network.width, TILE):
        copy_tile(starting_at(kept.sums[color], start), starting_at(sums, start))


@inline
def _update(network: Network, difference: Difference, bucket: int, flip: int, old: Array[I16], new: Array[I16]) -> None:
    """A tile of the sums stays in registers while all the rows are added, so each sum is read and written once."""
    width, pieces, attacks, tile = network.width, difference.pieces, difference.attacks, local(Tile)
    piece_rows, attack_rows = starting_at(network.piece_rows, bucket * PIECES_ON_SQUARES * width), network.attack_rows
    for start in range(0, width, TILE):
        copy_tile(starting_at(old, start), tile.sums)
        for index in range(pieces.count):
            row = (pieces.inputs[index] ^ flip) * width
            add_shorts(tile.sums, starting_at(piece_rows, row + start), pieces.signs[index])
        for index in range(attacks.count):
            row = (attacks.inputs[index] ^ flip) * width
            add_bytes(tile.sums, starting_at(attack_rows, row + start), attacks.signs[index])
        copy_tile(tile.sums, starting_at(new, start))
