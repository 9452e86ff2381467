"""Elo and the sequential probability ratio test, from pairs of games.

The two games of an opening are not independent, so the unit is the pair. `pairs` is the pentanomial count: how many
pairs gave 0, 1/2, 1, 3/2 and 2 points. Elo is logistic throughout: a lead of 400 means odds of ten to one.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

PAIR_SCORES = (0.0, 0.25, 0.5, 0.75, 1.0)
ERROR_RATE = 0.05
LLR_BOUND = math.log((1 - ERROR_RATE) / ERROR_RATE)
_Z_95 = 1.959964
_BISECTIONS = 50


@dataclass(frozen=True)
class EloEstimate:
    """The estimate and its 95% interval. Each is infinite where the games set no bound."""

    elo: float
    low: float
    high: float

    @property
    def margin(self) -> float:
        return (self.high - self.low) / 2


def elo_from_score(score: float) -> float:
    if not 0 < score < 1:
        return math.copysign(math.inf, score - 0.5)
    return 400 * math.log10(score / (1 - score))


def score_from_elo(elo: float) -> float:
    return 1 / (1 + 10 ** (-elo / 400))


def estimate_elo(pairs: Sequence[int]) -> EloEstimate | None:
    if not (total := sum(pairs)):
        return None
    mean = sum(count * score for count, score in zip(pairs, PAIR_SCORES, strict=True)) / total
    variance = sum(count * (score - mean) ** 2 for count, score in zip(pairs, PAIR_SCORES, strict=True)) / total
    # If every pair has ended alike, the spread is not zero but unknown.
    reach = _Z_95 * math.sqrt(variance / total) if variance else math.inf
    return EloEstimate(elo_from_score(mean), elo_from_score(mean - reach), elo_from_score(mean + reach))


@dataclass(frozen=True)
class Sprt:
    """Tests H0, that the lead is `elo0`, against H1, that it is `elo1`."""

    elo0: float
    elo1: float

    def llr(self, pairs: Sequence[int]) -> float:
        """The log of how much better H1 explains the pairs than H0 does, each at its best."""
        return _surprise(pairs, score_from_elo(self.elo0)) - _surprise(pairs, score_from_elo(self.elo1))

    def verdict(self, pairs: Sequence[int]) -> Literal["H0", "H1"] | None:
        llr = self.llr(pairs)
        return "H1" if llr >= LLR_BOUND else "H0" if llr <= -LLR_BOUND else None


def _surprise(pairs: Sequence[int], mean: float) -> float:
    """The log-likelihood that is lost by explaining the pairs with the likeliest distribution that has this mean.

    By Lagrange's method, that distribution divides each observed frequency by `1 + tilt * (score - mean)`. The right
    tilt maximises the concave sum below, within the range that keeps every divisor positive.
    """
    seen = [(count, score - mean) for count, score in zip(pairs, PAIR_SCORES, strict=True) if count]
    low, high = -1 / (1 - mean), 1 / mean
    for _ in range(_BISECTIONS):
        tilt = (low + high) / 2
        if sum(count * gap / (1 + tilt * gap) for count, gap in seen) > 0:
            low = tilt
        else:
            high = tilt
    return sum(count * math.log1p(tilt * gap) for count, gap in seen)
