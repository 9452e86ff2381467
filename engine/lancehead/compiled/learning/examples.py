"""Turns records into the numbers that a model learns from.

Each function returns how many records it has turned: fewer than `count` if it met a damaged one.
"""

from lancehead.compiled.board.bitboards import Bitboard
from lancehead.compiled.board.pieces import BLACK, EMPTY, WHITE, other
from lancehead.compiled.board.position import Position, king_square, occupied
from lancehead.compiled.board.views import PIECES_ON_SQUARES, changed_squares, orientation, piece_on_square
from lancehead.compiled.evaluation.endgames import slight_lead_scale, winning_scale
from lancehead.compiled.evaluation.evaluate import Evaluator, trace_features
from lancehead.compiled.evaluation.pairs import pair_table_for
from lancehead.compiled.evaluation.scores import FULL_SCALE
from lancehead.compiled.evaluation.trace import Term, Trace
from lancehead.compiled.intrinsics import copy, local, popcount, set_bits
from lancehead.compiled.jit import entry, inline
from lancehead.compiled.learning.records import Record, unpack
from lancehead.compiled.memory import I32, U8, U16, Array, Struct, sized
from lancehead.compiled.network.layers import output_for

FAMILY = 8  # consecutive records, which mostly differ in few pieces


class LinearExample(Struct):
    """Seen from the side to move."""

    first_term: I32
    last_term: I32  # exclusive
    pieces: Array[U16] = sized(33)  # by square, with room for one more while they are listed
    pieces_count: U8
    table: U8
    phase: U8
    scales: Array[U8] = sized(2)  # if the mover leads, and if not; 0 against a bare king, which teaches nothing
    slight_lead_scale: U8


class RowChanges(Struct):
    """What turns one side's last accumulator into this one."""

    rows: Array[U16] = sized(32)
    count: U8
    added: U8  # so many rows are added, and the rest subtracted
    is_fresh: bool  # start from zero instead
    bucket: U8


class NetworkExample(Struct):
    changes: Array[RowChanges] = sized(2)  # by colour
    side: U8
    output: U8


@entry
def make_linear_examples(
    evaluator: Evaluator, records: Array[Record], count: int, examples: Array[LinearExample], terms: Array[Term]
) -> int:
    """`terms` needs room for two whole traces for each record."""
    position, trace, length = local(Position), evaluator.trace, 0
    for index in range(count):
        if not unpack(records[index], position):
            return index
        trace_features(evaluator, position)
        example = examples[index]
        example.first_term = length
        length = _append_terms(terms, length, trace, position.side, 1)
        length = _append_terms(terms, length, trace, other(position.side), -1)
        example.last_term, example.table = length, pair_table_for(position)
        example.phase = trace.phase
        for behind in range(2):
            example.scales[behind] = 0 if trace.is_mating else winning_scale(position, position.side ^ behind)
        example.slight_lead_scale = slight_lead_scale(trace.phase) if evaluator.pairs.is_used else FULL_SCALE
        _list_pieces(position, example)
    return count


@inline
def _append_terms(terms: Array[Term], length: int, trace: Trace, color: int, sign: int) -> int:
    for index in range(trace.lengths[color]):
        term = trace.terms[color][index]
        terms[length + index].feature, terms[length + index].count = term.feature, sign * term.count
    return length + trace.lengths[color]


@inline
def _list_pieces(position: Position, example: LinearExample) -> None:
    """In the order of their squares as the mover sees them, so that a pair always comes the same way round."""
    turn, count = orientation(position.side, king_square(position, position.side)), 0
    for seen in range(64):
        example.pieces[count] = piece_on_square(position, seen ^ turn, position.side, turn)
        count += position.piece_on[seen ^ turn] != EMPTY
    example.pieces_count = count


@entry
def make_network_examples(
    king_buckets: Array[U8], records: Array[Record], count: int, examples: Array[NetworkExample]
) -> int:
    """Each `FAMILY` of examples is independent of the others."""
    position, before = local(Position), local(Position)
    for index in range(count):
        if not unpack(records[index], position):
            return index
        example = examples[index]
        example.side, example.output = position.side, output_for(position)
        for color in (WHITE, BLACK):
            _list_changes(king_buckets, before, position, color, index % FAMILY == 0, example.changes[color])
        copy(position, before)
    return count


@inline
def _list_changes(
    king_buckets: Array[U8], before: Position, position: Position, color: int, is_first: bool, changes: RowChanges
) -> None:
    king = king_square(position, color)
    old_king, turn = king if is_first else king_square(before, color), orientation(color, king)
    changes.bucket, changed = king_buckets[king ^ turn], changed_squares(before, position)
    left, arrived = changed & occupied(before), changed & occupied(position)
    is_same_view = turn == orientation(color, old_king) and changes.bucket == king_buckets[old_king ^ turn]
    changes.is_fresh = is_first or not is_same_view or popcount(left) + popcount(arrived) > popcount(occupied(position))
    changes.count = 0
    _append_rows(changes, position, occupied(position) if changes.is_fresh else arrived, color, turn)
    changes.added = changes.count
    _append_rows(changes, before, 0 if changes.is_fresh else left, color, turn)


@inline
def _append_rows(changes: RowChanges, position: Position, squares: Bitboard, color: int, turn: int) -> None:
    for square in set_bits(squares):
        changes.rows[changes.count] = changes.bucket * PIECES_ON_SQUARES + piece_on_square(
            position, square, color, turn
        )
        changes.count += 1
