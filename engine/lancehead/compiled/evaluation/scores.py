"""A middlegame and an endgame value in one integer, so that one addition serves both."""

from lancehead.compiled.board.pieces import BISHOP, KNIGHT, QUEEN, ROOK
from lancehead.compiled.board.position import Position
from lancehead.compiled.intrinsics import popcount
from lancehead.compiled.jit import inline

Pair = int

FULL_PHASE = 24
ENDING_PHASE = 8  # the highest
FULL_SCALE = 128


@inline
def pair(middlegame: int, endgame: int) -> Pair:
    return (endgame << 16) + middlegame


@inline
def endgame_of(both: Pair) -> int:
    return (both + 0x8000) >> 16


@inline
def middlegame_of(both: Pair) -> int:
    return both - (endgame_of(both) << 16)


@inline
def game_phase(position: Position) -> int:
    """From FULL_PHASE with all the pieces on the board to 0 with only pawns."""
    minors = popcount(position.by_type[KNIGHT] | position.by_type[BISHOP])
    return min(minors + 2 * popcount(position.by_type[ROOK]) + 4 * popcount(position.by_type[QUEEN]), FULL_PHASE)


@inline
def taper(both: Pair, phase: int) -> int:
    """The blend of the two values, times FULL_PHASE."""
    return middlegame_of(both) * phase + endgame_of(both) * (FULL_PHASE - phase)
