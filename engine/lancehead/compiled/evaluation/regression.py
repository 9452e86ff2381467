"""The inner loops of fitting the weights: many feature vectors, stored sparsely, times a vector and transposed."""

from lancehead.compiled.board.pieces import BLACK, WHITE
from lancehead.compiled.evaluation.evaluate import Trace
from lancehead.compiled.evaluation.features import FEATURE_COUNT
from lancehead.compiled.jit import entry
from lancehead.compiled.memory import I16, U16, Array, Struct


class Term(Struct):
    feature: U16
    count: I16  # White's less Black's


class Both(Struct):
    """Fixed-point numbers: Python chooses the unit."""

    middlegame: int
    endgame: int


@entry
def append_terms(trace: Trace, terms: Array[Term], length: int) -> int:
    """Add the features that do not cancel out, and return the new length. Leave room for FEATURE_COUNT more."""
    for feature in range(FEATURE_COUNT):
        count = trace.counts[WHITE][feature] - trace.counts[BLACK][feature]
        if count:
            terms[length].feature, terms[length].count = feature, count
            length += 1
    return length


@entry
def weigh_rows(
    terms: Array[Term], starts: Array[int], rows: Array[int], count: int, weights: Array[Both], sums: Array[Both]
) -> None:
    """For each of `count` chosen rows, whose terms begin at `starts[row]`, the weighted sum."""
    for index in range(count):
        middlegame = endgame = 0
        for at in range(starts[rows[index]], starts[rows[index] + 1]):
            middlegame += terms[at].count * weights[terms[at].feature].middlegame
            endgame += terms[at].count * weights[terms[at].feature].endgame
        sums[index].middlegame, sums[index].endgame = middlegame, endgame


@entry
def spread_errors(
    terms: Array[Term], starts: Array[int], rows: Array[int], count: int, errors: Array[Both], gradient: Array[Both]
) -> None:
    """Add each chosen row's error to the gradient of its features."""
    for index in range(count):
        middlegame, endgame = errors[index].middlegame, errors[index].endgame
        for at in range(starts[rows[index]], starts[rows[index] + 1]):
            gradient[terms[at].feature].middlegame += terms[at].count * middlegame
            gradient[terms[at].feature].endgame += terms[at].count * endgame
