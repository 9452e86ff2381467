"""The scale of scores: evaluations in the middle, then tablebase wins, then mates."""

from lancehead.compiled.jit import inline

MAX_PLY = 128
MAX_DEPTH = 100

DRAW = 0
MAX_EVALUATION = 20_000
DECISIVE = 30_000  # from here up a score is a proof, less its distance from the root
TABLEBASE_WIN = 30_500
LONGEST_MATE = 31_000
MATE = 32_000
INFINITE = MATE + 1
NO_SCORE = -INFINITE - 1


@inline
def is_decisive(score: int) -> bool:
    return abs(score) >= DECISIVE


@inline
def mate_in(ply: int) -> int:
    return MATE - ply


@inline
def mated_in(ply: int) -> int:
    return ply - MATE
