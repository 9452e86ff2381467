"""Lists the placements of a table's first group of pieces, in the order in which Syzygy files number them.

Positions that are reflections of each other share one index, so only the reflection with the first group in a standard
place is listed.
"""

from functools import cache
from itertools import permutations
from math import comb

from lancehead.compiled.board.bitboards import distance, edge_distance, file_of, rank_of

PAWN_SQUARES = 48
PIECE_PLACEMENTS = {2: 462, 3: 31332}  # the lengths of `piece_placements`, which is too slow to call while playing
_TRIANGLE = [square for square in range(64) if rank_of(square) <= file_of(square) < 4]  # a1, d1, d4


def piece_placements(count: int) -> list[tuple[int, ...]]:
    """For two kings, or any three different pieces.

    The first stands in the triangle, and the first that is off the long diagonal stands below it. The more of them
    begin on the diagonal, the later a placement comes.
    """
    placements = []
    for first in _TRIANGLE:
        for rest in permutations(set(range(64)) - {first}, count - 1):
            squares = (first, *rest)
            heights = [rank_of(square) - file_of(square) for square in squares]
            on_diagonal = next((place for place, height in enumerate(heights) if height), count)
            is_reflection = on_diagonal < count and heights[on_diagonal] > 0
            kings_touch = count == 2 and distance(*squares) == 1
            if not (is_reflection or kings_touch):
                placements.append((on_diagonal, squares))
    return [squares for _, squares in sorted(placements)]


def pawn_seniority(square: int) -> int:
    """From 47 down to 0: nearest the edge first, then the lowest rank, then the queenside. The most senior leads."""
    file = file_of(square)
    return PAWN_SQUARES - 1 - (12 * edge_distance(file) + 2 * (rank_of(square) - 1) + (file > 3))


@cache
def pawn_placements(count: int, file: int, below_rank: int = 7) -> int:
    """The number of ways to place `count` pawns with their leader on this queenside file, below this rank."""
    return sum(comb(pawn_seniority(8 * rank + file), count - 1) for rank in range(1, below_rank))
