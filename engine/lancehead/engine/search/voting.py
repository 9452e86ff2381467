"""Chooses among the lines that the threads have found, when they disagree."""

from collections import Counter
from collections.abc import Sequence

from lancehead.compiled.search.values import is_decisive
from lancehead.engine.search.deepening import Variation

_LEAST_VOTE = 5  # for each ply, of the thread with the lowest score


def elect(candidates: Sequence[Variation]) -> Variation:
    """The shortest proof if there is one, or else the deepest line for the move with most votes.

    A thread's vote grows with its depth, and with how far its score lies above the lowest.
    """
    if proofs := [each for each in candidates if is_decisive(each.value)]:
        return max(proofs, key=lambda each: abs(each.value))
    lowest = min(each.value for each in candidates)
    votes: Counter[int] = Counter()
    for each in candidates:
        votes[each.moves[0]] += (each.value - lowest + _LEAST_VOTE) * each.depth
    return max(candidates, key=lambda each: (votes[each.moves[0]], each.depth))
