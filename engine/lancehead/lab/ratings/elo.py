"""One player's lead over another, from pairs of games.

The two games of an opening are not independent, so the unit is the pair. `pairs` is the pentanomial count: how many
pairs gave 0, 1/2, 1, 3/2 and 2 points. Plain Elo is logistic: a lead of 400 means odds of ten to one.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import NormalDist

PAIR_SCORES = (0.0, 0.25, 0.5, 0.75, 1.0)
ELO_PER_LOG_ODDS = 400 / math.log(10)
NORMALISED_ELO_PER_DEVIATION = ELO_PER_LOG_ODDS * math.sqrt(2)  # 800 / ln 10 for a game; a pair is two
Z_95 = NormalDist().inv_cdf(0.975)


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


def mean_and_deviation(pairs: Sequence[float]) -> tuple[float, float]:
    """Of one pair's score, from 0 to 1."""
    shares = [(count / sum(pairs), score) for count, score in zip(pairs, PAIR_SCORES, strict=True)]
    mean = sum(share * score for share, score in shares)
    return mean, math.sqrt(sum(share * (score - mean) ** 2 for share, score in shares))


def estimate_elo(pairs: Sequence[int]) -> EloEstimate | None:
    if not sum(pairs):
        return None
    mean, deviation = mean_and_deviation(pairs)
    # If every pair has ended alike, the spread is not zero but unknown.
    reach = Z_95 * deviation / math.sqrt(sum(pairs)) if deviation else math.inf
    return EloEstimate(elo_from_score(mean), elo_from_score(mean - reach), elo_from_score(mean + reach))


def estimate_normalised_elo(pairs: Sequence[int]) -> EloEstimate | None:
    """The lead in units of the pairs' spread (nElo), which says how soon it shows, whatever the share of draws."""
    if max(pairs) == sum(pairs):
        return None
    mean, deviation = mean_and_deviation(pairs)
    elo = NORMALISED_ELO_PER_DEVIATION * (mean - 0.5) / deviation
    reach = NORMALISED_ELO_PER_DEVIATION * Z_95 / math.sqrt(sum(pairs))
    return EloEstimate(elo, elo - reach, elo + reach)


def likelihood_of_superiority(pairs: Sequence[int]) -> float | None:
    """The chance that the lead is above zero (LOS)."""
    if not (total := sum(pairs)):
        return None
    mean, deviation = mean_and_deviation(pairs)
    if deviation:
        return NormalDist().cdf((mean - 0.5) * math.sqrt(total) / deviation)
    doubt = 0.5 ** (total + 1)  # all ended alike, so only their side tells: a sign test
    return 0.5 if mean == 0.5 else doubt if mean < 0.5 else 1 - doubt
