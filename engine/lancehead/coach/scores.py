"""What a score means to a person."""

import math

from chess.engine import PovScore, Score

from lancehead.engine.evaluation.chances import MAX_CENTIPAWNS
from lancehead.formats.players import side_name

TABLEBASE_WIN = 20_000  # centipawns, less the distance to it
_MATE = 100_000
# Lichess's curve, fitted to people's games. By the engine's own, a small slip all but loses.
_PEOPLES_SPREAD = 1 / 0.00368208


def centipawns(score: Score) -> int:
    """A mate outranks every other score."""
    return score.score(mate_score=_MATE)


def winning_chances(score: Score) -> float:
    """The expected points, from 0 to 1."""
    return (1 + math.tanh(centipawns(score) / _PEOPLES_SPREAD / 2)) / 2


def is_tablebase(score: Score) -> bool:
    return abs(score.score() or 0) > MAX_CENTIPAWNS


def mates_in(score: Score) -> int | None:
    """The moves in which the score's owner mates, if they do."""
    return score.mate() if centipawns(score) > 0 else None


def score_text(score: PovScore) -> str:
    """For White, as in +0.35 or #-3."""
    white = score.white()
    if white.is_mate():
        return f"#{white.mate()}"
    value = centipawns(white)
    if is_tablebase(white):
        return f"tablebase win for {side_name(value > 0)}"
    return f"{value / 100:+.2f}" if value else "0.00"
