"""Turns records into the numbers that a model learns from, all seen from the side to move.

Each function returns how many records it has turned: fewer than `count` if it met a damaged one.
"""

from lancehead.compiled.board.pieces import EMPTY, other
from lancehead.compiled.board.position import Position, king_square, occupied
from lancehead.compiled.board.views import MEN_ON_SQUARES, man_on_square, orientation
from lancehead.compiled.evaluation.evaluate import Evaluator, trace_features
from lancehead.compiled.evaluation.pairs import pair_table_for
from lancehead.compiled.evaluation.trace import Term, Trace
from lancehead.compiled.intrinsics import local, popcount, set_bits
from lancehead.compiled.jit import entry, inline
from lancehead.compiled.learning.records import Record, unpack
from lancehead.compiled.memory import I32, U8, U16, Array, Struct, sized
from lancehead.compiled.network.layers import output_for


class LinearExample(Struct):
    first_term: I32
    last_term: I32  # exclusive
    men: Array[U16] = sized(33)  # by square, with room for one more while they are listed
    men_count: U8
    table: U8
    phase: U8
    scales: Array[U8] = sized(2)  # if the mover leads, and if not; 0 against a bare king, which teaches nothing


class NetworkExample(Struct):
    rows: Array[Array[U16]] = sized(2, 32)  # for the side to move, and for the other
    men_count: U8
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
            example.scales[behind] = 0 if trace.is_mating else trace.scales[position.side ^ behind]
        _list_men(position, example)
    return count


@inline
def _append_terms(terms: Array[Term], length: int, trace: Trace, color: int, sign: int) -> int:
    for index in range(trace.lengths[color]):
        term = trace.terms[color][index]
        terms[length + index].feature, terms[length + index].count = term.feature, sign * term.count
    return length + trace.lengths[color]


@inline
def _list_men(position: Position, example: LinearExample) -> None:
    """In the order of their squares as the mover sees them, so that a pair always comes the same way round."""
    turn, count = orientation(position.side, king_square(position, position.side)), 0
    for seen in range(64):
        example.men[count] = man_on_square(position, seen ^ turn, position.side, turn)
        count += position.piece_on[seen ^ turn] != EMPTY
    example.men_count = count


@entry
def make_network_examples(
    king_buckets: Array[U8], records: Array[Record], count: int, examples: Array[NetworkExample]
) -> int:
    position = local(Position)
    for index in range(count):
        if not unpack(records[index], position):
            return index
        example = examples[index]
        example.men_count, example.output = popcount(occupied(position)), output_for(position)
        _list_rows(king_buckets, position, position.side, example.rows[0])
        _list_rows(king_buckets, position, other(position.side), example.rows[1])
    return count


@inline
def _list_rows(king_buckets: Array[U8], position: Position, color: int, rows: Array[U16]) -> None:
    king = king_square(position, color)
    turn, count = orientation(color, king), 0
    for square in set_bits(occupied(position)):
        rows[count] = king_buckets[king ^ turn] * MEN_ON_SQUARES + man_on_square(position, square, color, turn)
        count += 1  # noqa: SIM113 (the dialect has no enumerate)
