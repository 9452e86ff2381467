"""Turns records into the numbers that the network learns from.

Consecutive records have most of their inputs in common, so they are taken a family at a time. As in the engine, an
accumulator is then a similar one, its parent, plus or minus a few rows: its terms. Each member has two slots for
accumulators, the first for the side to move.
"""

from lancehead.compiled.board.bitboards import Bitboard
from lancehead.compiled.board.pieces import BLACK, WHITE
from lancehead.compiled.board.position import Position, occupied
from lancehead.compiled.board.views import PIECES_ON_SQUARES
from lancehead.compiled.intrinsics import local, popcount
from lancehead.compiled.jit import entry, inline
from lancehead.compiled.learning.records import Record, unpack
from lancehead.compiled.memory import I8, U8, U16, U32, Array, Struct, sized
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
NO_PARENT = SLOTS  # the slot of an empty board, which holds zeros
LOOKAHEAD = 64  # so many terms past the last are read, to fetch their rows early
MAX_TERMS = SLOTS * 2 * MAX_CHANGES  # in a family


class Term(Struct):
    row: U16  # those of the attack inputs, and then each bucket's
    slot: U8
    sign: I8


class Family(Struct):
    """Its terms come slot by slot, and each slot has at least one."""

    first_term: U32
    end_term: U32
    parents: Array[U8] = sized(SLOTS)
    outputs: Array[U8] = sized(FAMILY)


class _Members(Struct):
    inputs: Array[Inputs] = sized(FAMILY + 1)  # and last those of an empty board
    # Enough to tell how alike they are, side by side for vector instructions.
    occupied: Array[Bitboard] = sized(FAMILY)
    attacked: Array[Bitboard] = sized(FAMILY)
    views: Array[Array[int]] = sized(2, FAMILY)  # by colour: the bucket and the flip as one number


@entry
def find_bucket_pairs(king_buckets: Array[U8], records: Array[Record], families: int, pairs: Array[U16]) -> None:
    """Numbers each family by the two buckets of its first member. Families with one number use the same rows."""
    position = local(Position)
    for family in range(families):
        if unpack(records[family * FAMILY], position):
            white, black = bucket_for(king_buckets, position, WHITE), bucket_for(king_buckets, position, BLACK)
            pairs[family] = min(white, black) * MAX_KING_BUCKETS + max(white, black)


@entry
def make_families(
    king_buckets: Array[U8], records: Array[Record], count: int, families: Array[Family], terms: Array[Term], first: int
) -> int:
    """Writes `terms` from `first` on. Returns how many records it has turned: fewer than `count` if one is damaged."""
    position, members, difference, end = local(Position), local(_Members), local(Difference), first
    for index in range(count):
        if not unpack(records[index], position):
            return index
        family, member = families[index // FAMILY], index % FAMILY
        inputs, compared = members.inputs[member], -1
        find_inputs(position, True, inputs)
        members.occupied[member], members.attacked[member] = occupied(position), inputs.attacked
        family.outputs[member] = output_for(position)
        if member == 0:
            family.first_term = end
        for turn in range(2):
            color, slot = position.side ^ turn, 2 * member + turn
            first_row = ATTACK_INPUTS + bucket_for(king_buckets, position, color) * PIECES_ON_SQUARES
            members.views[color][member] = first_row + flip_for(position, color)
            nearest = _nearest(members, member, color)
            parent = members.inputs[nearest]
            family.parents[slot] = NO_PARENT if nearest == FAMILY else 2 * nearest + (color ^ parent.position.side)
            if nearest != compared:
                find_difference(parent, inputs, difference)
            end, compared = _list_terms(difference, first_row, flip_for(position, color), slot, terms, end), nearest
        family.end_term = end
    return count


@inline
def _nearest(members: _Members, member: int, color: int) -> int:
    """Of the earlier members in which this colour has the same view, and the empty board."""
    standing, attacked, views = members.occupied[member], members.attacked[member], members.views[color]
    best = empty = (popcount(standing) + popcount(attacked)) * SLOTS + FAMILY
    for other in range(FAMILY):
        distance = popcount(standing ^ members.occupied[other]) + popcount(attacked ^ members.attacked[other])
        best = min(best, distance * SLOTS + other if (other < member) & (views[other] == views[member]) else empty)
    return best % SLOTS


@inline
def _list_terms(difference: Difference, first_row: int, flip: int, slot: int, terms: Array[Term], start: int) -> int:
    """Returns where they end."""
    terms[start].row, terms[start].slot, terms[start].sign = 0, slot, 0  # stays only if nothing differs
    end = _append(difference.pieces, first_row, flip, slot, terms, start)
    return max(_append(difference.attacks, 0, flip, slot, terms, end), start + 1)


@inline
def _append(changes: Changes, first_row: int, flip: int, slot: int, terms: Array[Term], start: int) -> int:
    for index in range(changes.count):
        term = terms[start + index]
        term.row, term.slot, term.sign = first_row + (changes.inputs[index] ^ flip), slot, changes.signs[index]
    return start + changes.count
