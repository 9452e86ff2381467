"""What the models aim at, and how far off they are: the squared error of a game's expected result."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lancehead.compiled.board.pieces import WHITE
from lancehead.compiled.learning.records import UNSCORED, WIN
from lancehead.errors import InputError
from lancehead.formats.counts import counted
from lancehead.learn.data.layouts import Records
from lancehead.learn.kernels import Floats, kernel

SCORE_SCALE = 170  # a score of this much is worth 1 / (1 + 1/e) of a point
_SCORE_PULL, _MOST_ERROR = 6e-8, 400.0  # a fortieth of the pull on a level position
_INTERVAL = 1.96  # standard errors, for 95%


class Estimate(NamedTuple):
    mean: float
    margin: float
    positions: int
    games: int

    @property
    def sample(self) -> str:
        return f"{counted(self.positions, 'position')} of {counted(self.games, 'game')}"

    def __str__(self) -> str:
        return f"{self.mean:.6f}" + (f" ± {self.margin:.6f}" if self.games > 1 else " (one game gives no margin)")


def expected_result(scores: Floats) -> Floats:
    return np.asarray(0.5 + 0.5 * np.tanh(scores / np.float32(2 * SCORE_SCALE)))


@kernel
def error_slope(score: float, wanted: float) -> float:
    """How half the squared error grows with the score."""
    expected = 1 / (1 + math.exp(-score / SCORE_SCALE))
    return (expected - wanted) * expected * (1 - expected) / SCORE_SCALE


def power_slopes(scores: Floats, wanted: Floats, power: float) -> Floats:
    """How `abs(error) ** power / power` grows with each score. A power above 2 cares more for large errors."""
    expected = expected_result(scores)
    error = expected - wanted
    return np.asarray(error * abs(error) ** np.float32(power - 2) * expected * (1 - expected) / SCORE_SCALE)


@kernel
def lopsided_slope(score: float, wanted: float) -> float:
    """Won positions all have much the same expected result, so a faint pull on the score itself keeps them in order."""
    if not 0 < wanted < 1:
        return 0.0
    error = score - SCORE_SCALE * math.log(wanted / (1 - wanted))
    return _SCORE_PULL * min(max(error, -_MOST_ERROR), _MOST_ERROR)


def targets(records: Records, result_share: float) -> Floats:
    """For the side to move. Results are the truth but noisy; scores are steady but only an opinion."""
    results, scores = records["result"] / np.float32(WIN), records["score"]
    blend = result_share * results + (1 - result_share) * expected_result(scores.astype(np.float32))
    for_white = np.where(scores == UNSCORED, results, blend)
    return np.asarray(np.where(records["side"] == WHITE, for_white, 1 - for_white))


def mean_over_games(losses: Floats, games: NDArray[np.uint32]) -> Estimate:
    """The mean of the positions, leaving out NaN. Those of one game err together, so the margin counts games."""
    losses, games = losses[counted := ~np.isnan(losses)], games[counted]
    if not len(losses):
        raise InputError("there are no positions to learn from, apart from mates of a bare king")
    mean, count = float(losses.mean(dtype=np.float64)), len(np.unique(games))
    error = float(np.linalg.norm(np.bincount(games, losses - mean))) / len(losses)
    margin = _INTERVAL * error * math.sqrt(count / (count - 1)) if count > 1 else math.inf
    return Estimate(mean, margin, len(losses), count)


def check_all_turned(records: Records, turned: int) -> None:
    if turned < len(records):
        raise InputError(f"the data are damaged: a record of game {records['game'][turned]:,} is no position")
