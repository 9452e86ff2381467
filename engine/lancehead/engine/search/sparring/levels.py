"""How well each level sees, calculates and chooses."""

from itertools import pairwise
from typing import NamedTuple


class Level(NamedTuple):
    breadth: float  # how many moves it notices in a position
    focus: float  # how firmly appeal draws its eye: 1 as in a club player, and 0 not at all
    nodes: float  # for each move
    tolerance: float  # a move that is worse by this much, on the search's scale, is e times less likely


# Set by the matches in docs/play.md.
_LEVELS = {
    800: Level(breadth=1.15, focus=0.72, nodes=250, tolerance=200),
    1100: Level(breadth=1.5, focus=0.95, nodes=350, tolerance=135),
    1400: Level(breadth=3.5, focus=1.2, nodes=410, tolerance=97),
    1800: Level(breadth=13, focus=1.2, nodes=3700, tolerance=29),
    2200: Level(breadth=35, focus=1.2, nodes=42_000, tolerance=8),
    2600: Level(breadth=100, focus=1.2, nodes=200_000, tolerance=2),
}


def level_for(elo: int) -> Level:
    """Between two rows of the table each figure moves geometrically, since strength goes with its logarithm."""
    low, high = next(pair for pair in pairwise(_LEVELS) if elo <= pair[1])
    share = (elo - low) / (high - low)
    return Level(*(weak * (strong / weak) ** share for weak, strong in zip(_LEVELS[low], _LEVELS[high], strict=True)))
