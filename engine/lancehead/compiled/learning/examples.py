"""Turns records into the numbers that the linear evaluation learns from."""

from lancehead.compiled.board.pieces import EMPTY, other
from lancehead.compiled.board.position import Position, king_square
from lancehead.compiled.board.views import orientation, piece_on_square
from lancehead.compiled.evaluation.endgames import slight_lead_scale, winning_scale
from lancehead.compiled.evaluation.evaluate import Evaluator, trace_features
from lancehead.compiled.evaluation.pairs import pair_table_for
from lancehead.compiled.evaluation.scores import FULL_SCALE
from lancehead.compiled.evaluation.trace import Term, Trace
from lancehead.compiled.intrinsics import local
from lancehead.compiled.jit import entry, inline
from lancehead.compiled.learning.records import Record, unpack
from lancehead.compiled.memory import I32, U8, U16, Array, Struct, sized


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


@entry
def make_linear_examples(
    evaluator: Evaluator, records: Array[Record], count: int, examples: Array[LinearExample], terms: Array[Term]
) -> int:
    """Returns how many records it has turned: fewer than `count` if it met a damaged one.

    `terms` needs room for two whole traces for each record.
    """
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
