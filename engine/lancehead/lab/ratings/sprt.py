"""The generalised sequential probability ratio test (SPRT) on pairs of games, after Michel Van den Bergh."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from lancehead.lab.ratings.elo import NORMALISED_ELO_PER_DEVIATION, PAIR_SCORES, mean_and_deviation, score_from_elo

ERROR_RATE = 0.05
LLR_BOUND = math.log((1 - ERROR_RATE) / ERROR_RATE)
MAX_NORMALISED_ELO = 100  # far beyond it, the search for the likeliest distribution does not settle
_BISECTIONS = 50
_REFINEMENTS = 30
_UNSEEN = 1e-3  # stands for a count of zero, so that the likeliest distribution may give it some weight


@dataclass(frozen=True)
class Sprt:
    """Tests H0, that the lead is `elo0`, against H1, that it is `elo1`."""

    elo0: float
    elo1: float
    normalised: bool = False

    def llr(self, pairs: Sequence[int]) -> float:
        """The log of how much better H1 explains the pairs than H0 does, each at its best."""
        if not sum(pairs):
            return 0.0
        surprise = _normalised_surprise if self.normalised else _logistic_surprise
        return surprise(tuple(pairs), self.elo0) - surprise(tuple(pairs), self.elo1)

    def verdict(self, pairs: Sequence[int]) -> Literal["H0", "H1"] | None:
        llr = self.llr(pairs)
        return "H1" if llr >= LLR_BOUND else "H0" if llr <= -LLR_BOUND else None


@lru_cache(maxsize=4096)  # a tournament asks about every pairing after every game
def _logistic_surprise(pairs: tuple[int, ...], elo: float) -> float:
    """The log-likelihood that is lost by explaining the pairs with the likeliest distribution that has this lead."""
    gaps = [score - score_from_elo(elo) for score in PAIR_SCORES]
    return _surprise(pairs, _divisors(pairs, gaps))


@lru_cache(maxsize=4096)
def _normalised_surprise(pairs: tuple[int, ...], elo: float) -> float:
    """The same where the lead is a multiple of the deviation, which is itself unknown.

    Near a given distribution the deviation is linear in the frequencies. So solve that easier problem, and repeat.
    """
    counts = [count or _UNSEEN for count in pairs]
    lead = elo / NORMALISED_ELO_PER_DEVIATION
    mean, deviation = mean_and_deviation([1] * len(pairs))
    for _ in range(_REFINEMENTS):
        gaps = [score - 0.5 - lead * (deviation + (score - mean) ** 2 / deviation) / 2 for score in PAIR_SCORES]
        divisors = _divisors(counts, gaps)
        before = deviation
        mean, deviation = mean_and_deviation([count / divisor for count, divisor in zip(counts, divisors, strict=True)])
        if math.isclose(before, deviation, rel_tol=1e-6):
            break
    return _surprise(counts, divisors)


def _divisors(counts: Sequence[float], gaps: Sequence[float]) -> list[float]:
    """What the likeliest distribution whose gaps average zero divides each observed frequency by.

    By Lagrange's method that is `1 + tilt * gap`. The right tilt maximises the surprise, which is concave, within the
    range that keeps every divisor positive.
    """
    seen = [(count, gap) for count, gap in zip(counts, gaps, strict=True) if count]
    low, high = -1 / max(gaps), -1 / min(gaps)
    for _ in range(_BISECTIONS):
        tilt = (low + high) / 2
        if sum(count * gap / (1 + tilt * gap) for count, gap in seen) > 0:
            low = tilt
        else:
            high = tilt
    return [1 + tilt * gap for gap in gaps]


def _surprise(counts: Sequence[float], divisors: Sequence[float]) -> float:
    return sum(count * math.log(divisor) for count, divisor in zip(counts, divisors, strict=True) if count)
