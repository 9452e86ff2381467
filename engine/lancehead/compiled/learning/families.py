"""Turns records into the numbers that the network learns from.

Consecutive records have most of their inputs in common, so they are taken a family at a time. The family's
accumulators stand in slots, first all White's and then all Black's. A span says that one row of the first layer is in
each of a run of slots, so the row is handled once for the run and not once for each position.
"""

from lancehead.compiled.board.pieces import BLACK, WHITE
from lancehead.compiled.board.position import Position
from lancehead.compiled.board.views import PIECES_ON_SQUARES
from lancehead.compiled.intrinsics import local, lowest_bit, without_lowest_bit
from lancehead.compiled.jit import entry, inline
from lancehead.compiled.learning.records import Record, unpack
from lancehead.compiled.memory import I32, U8, U16, Array, Struct, sized
from lancehead.compiled.network.inputs import (
    ATTACK_INPUTS,
    MAX_CHANGES,
    Changes,
    Difference,
    Inputs,
    find_difference,
    find_inputs,
    flip_for,
)
from lancehead.compiled.network.layers import MAX_KING_BUCKETS, bucket_for, output_for

FAMILY = 8
SLOTS = 2 * FAMILY
MAX_SPANS = SLOTS * MAX_CHANGES  # in a family


class Span(Struct):
    row: U16  # those of the attack inputs, and then each bucket's
    first: U8
    end: U8  # exclusive


class Family(Struct):
    first_span: I32
    end_span: I32
    buckets: Array[U8] = sized(2)  # of its first member
    sides: Array[U8] = sized(FAMILY)
    outputs: Array[U8] = sized(FAMILY)


class Roster(Struct):
    """The rows of the family in hand."""

    count: int
    rows: Array[U16] = sized(MAX_SPANS + 1)
    slots: Array[U16] = sized(ATTACK_INPUTS + MAX_KING_BUCKETS * PIECES_ON_SQUARES)  # by row, a bit for each


@entry
def make_families(
    king_buckets: Array[U8],
    roster: Roster,
    records: Array[Record],
    count: int,
    families: Array[Family],
    spans: Array[Span],
    first_span: int,
) -> int:
    """Returns how many records it has turned: fewer than `count` if it met a damaged one."""
    position, inputs, nothing, active = local(Position), local(Inputs), local(Inputs), local(Difference)
    for index in range(count):
        if not unpack(records[index], position):
            return index
        family, member = families[index // FAMILY], index % FAMILY
        family.sides[member], family.outputs[member] = position.side, output_for(position)
        find_inputs(position, True, inputs)
        find_difference(nothing, inputs, active)
        for color in (WHITE, BLACK):
            bucket, flip = bucket_for(king_buckets, position, color), flip_for(position, color)
            _enrol(roster, active.attacks, 0, flip, FAMILY * color + member)
            _enrol(roster, active.pieces, ATTACK_INPUTS + bucket * PIECES_ON_SQUARES, flip, FAMILY * color + member)
            if member == 0:
                family.buckets[color] = bucket
        if member == FAMILY - 1 or index == count - 1:
            family.first_span = first_span
            family.end_span = first_span = _list_spans(roster, spans, first_span)
    return count


@inline
def _enrol(roster: Roster, active: Changes, first_row: int, flip: int, slot: int) -> None:
    for index in range(active.count):
        row = first_row + (active.inputs[index] ^ flip)
        slots = roster.slots[row]
        roster.rows[roster.count] = row
        roster.count += slots == 0
        roster.slots[row] = slots | 1 << slot


@inline
def _list_spans(roster: Roster, spans: Array[Span], length: int) -> int:
    """Empties the roster, and returns the new length of `spans`."""
    for index in range(roster.count):
        row = roster.rows[index]
        edges, roster.slots[row] = roster.slots[row] ^ roster.slots[row] << 1, 0
        while edges:
            span, later = spans[length], without_lowest_bit(edges)
            span.row, span.first, span.end = row, lowest_bit(edges), lowest_bit(later)
            edges, length = without_lowest_bit(later), length + 1
    roster.count = 0
    return length
