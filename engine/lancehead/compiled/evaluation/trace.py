"""The feature vector of a position, as a list of the few features that occur in it."""

from lancehead.compiled.jit import inline
from lancehead.compiled.memory import I32, Array, Struct, sized

MAX_TERMS = 400  # for a side: 16 for each piece, and the rest for the side as a whole


class Term(Struct):
    feature: I32
    count: I32


class Trace(Struct):
    """Each side's terms, where a feature may come twice."""

    terms: Array[Array[Term]] = sized(2, MAX_TERMS)
    lengths: Array[int] = sized(2)
    phase: int
    is_mating: bool  # a bare king, against which only the mating terms count


@inline
def append_term(terms: Array[Term], length: int, feature: int, count: int) -> int:
    """Returns the new length. A count of 0 is written over by the next term, which is quicker than a branch."""
    assert length < MAX_TERMS
    terms[length].feature, terms[length].count = feature, count
    return length + (count != 0)
