"""Keeps some of the positions that a search evaluates, so that an evaluation can be trained on what it will meet."""

from lancehead.compiled.board.position import Position
from lancehead.compiled.intrinsics import copy, multiply_high, scramble
from lancehead.compiled.jit import compiled
from lancehead.compiled.memory import Array, Struct, sized

MAX_SAMPLES = 64
_CLEAR_LEAD = 300


class Samples(Struct):
    odds: int  # against keeping a level position
    salt: int
    count: int
    positions: Array[Position] = sized(MAX_SAMPLES)


@compiled
def sample(samples: Samples, position: Position, score: int) -> None:
    """Lopsided positions are kept less often: an error there seldom changes a move."""
    odds = samples.odds << min(abs(score) // _CLEAR_LEAD, 3)
    if samples.count < MAX_SAMPLES and multiply_high(scramble(position.key ^ samples.salt), odds) == 0:
        copy(position, samples.positions[samples.count])
        samples.count += 1
