"""Ratings under which each player's expected points equal those scored (Bradley-Terry, with a draw as half a win).

The work is in log odds, on square matrices with a row and a column for each player.
"""

import math
from dataclasses import dataclass
from statistics import NormalDist
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lancehead.lab.ratings.crosstable import Crosstable
from lancehead.lab.ratings.elo import ELO_PER_LOG_ODDS, Z_95, EloEstimate

_MAX_STEPS = 200
_LONGEST_STEP = 2.0  # in any pairing's log odds; farther than that, Newton's method may overshoot
_DOUBT = 0.25  # the greatest variance that one game can have

Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]


class Anchor(NamedTuple):
    player: int
    elo: float


@dataclass(frozen=True)
class Rating:
    player: int
    estimate: EloEstimate
    superiority: float | None
    """The chance that this player is stronger than the next in the group."""


def rate(table: Crosstable, anchor: Anchor | None = None) -> list[list[Rating]]:
    """A ranking for each group of players that games link, the largest group first. Groups share no scale."""
    met = np.zeros((max(table.totals) + 1,) * 2, dtype=bool)
    met[tuple(np.transpose(list(table.pairings)))] = True
    linked = _chains(met | met.T)
    groups = [np.flatnonzero(linked[first]).tolist() for first in np.unique(linked.argmax(axis=1))]
    return [_rate_group(table, group, anchor) for group in sorted(groups, key=len, reverse=True) if len(group) > 1]


def _rate_group(table: Crosstable, players: list[int], anchor: Anchor | None) -> list[Rating]:
    points, singles, pairs = _results(table, players)
    scored_against = _chains(points > 0)
    comparable = scored_against & scored_against.T
    reference, base = _core(comparable), 0.0
    if anchor and anchor.player in players:
        reference, base = np.equal(players, anchor.player), anchor.elo

    points += _virtual_draws(points + points.T, comparable) / 2
    strengths = _most_likely(points)
    covariance = _covariance(strengths, points + points.T, singles, pairs, reference) * ELO_PER_LOG_ODDS**2
    elos = (strengths - strengths[reference].mean()) * ELO_PER_LOG_ODDS + base
    reaches = Z_95 * np.sqrt(covariance.diagonal().clip(0))
    # Only a point conceded, however indirectly, shows that a player is not infinitely better than another.
    highs = np.where(scored_against[reference].all(axis=0), elos + reaches, math.inf)
    lows = np.where(scored_against[:, reference].all(axis=1), elos - reaches, -math.inf)

    def superiority(better: int, worse: int) -> float:
        variance = covariance[better, better] + covariance[worse, worse] - 2 * covariance[better, worse]
        return NormalDist().cdf((elos[better] - elos[worse]) / math.sqrt(variance))

    order = sorted(range(len(players)), key=lambda row: (-round(elos[row], 6), table.names[players[row]]))
    chances = [*map(superiority, order, order[1:]), None]
    return [
        Rating(players[row], EloEstimate(float(elos[row]), float(lows[row]), float(highs[row])), chance)
        for row, chance in zip(order, chances, strict=True)
    ]


def _results(table: Crosstable, players: list[int]) -> tuple[Floats, Floats, Floats]:
    """The points of row against column; and for single games and for pairs, the count, sum and sum of squares."""
    rows = {player: row for row, player in enumerate(players)}
    points = np.zeros((len(players),) * 2)
    singles, pairs = np.zeros((2, 3, *points.shape))
    powers = (np.arange(5) / 2) ** np.arange(3)[:, None]
    for (first, second), games in table.pairings.items():
        if first in rows:
            row, column = rows[first], rows[second]
            points[row, column], points[column, row] = games.score.points, games.score.opposite().points
            singles[:, row, column], pairs[:, row, column] = powers[:, :3] @ games.singles, powers @ games.pairs
    return points, singles, pairs


def _chains(steps: Flags) -> Flags:
    """Whether any number of steps leads from row to column (the transitive closure)."""
    reached = steps | np.eye(len(steps), dtype=bool)
    while True:
        farther = np.linalg.matrix_power(reached.astype(np.float32), 2) > 0
        if np.array_equal(farther, reached):
            return reached
        reached = farther


def _core(comparable: Flags) -> Flags:
    """The players whose mean is zero: all, but for those whose perfect scores would drag the others' along."""
    largest: Flags = comparable[comparable.sum(axis=1).argmax()]
    return largest if largest.sum() > 1 else np.ones_like(largest)


def _virtual_draws(games: Floats, comparable: Flags) -> Floats:
    """A perfect score has no finite rating. It gets one more game, a draw, shared out among its opponents."""
    one_sided = np.where(comparable, 0.0, games)
    totals = (comparable @ one_sided.sum(axis=1)).clip(1)  # of all who are comparable, as they move as one
    draws: Floats = one_sided / np.minimum.outer(totals, totals)
    return draws


def _most_likely(points: Floats) -> Floats:
    games, strengths = points + points.T, np.zeros(len(points))
    for _ in range(_MAX_STEPS):
        expected = _expected_scores(strengths)
        surplus = (points - games * expected).sum(axis=1)
        step = np.linalg.solve(_pinned(_laplacian(games * expected * expected.T)), surplus)
        longest = np.subtract.outer(step, step)[games > 0].max()
        strengths += step / max(1.0, longest / _LONGEST_STEP)
        if longest < 1e-8:
            break
    return strengths


def _covariance(strengths: Floats, games: Floats, singles: Floats, pairs: Floats, reference: Flags) -> Floats:
    """Of the strengths less the reference's mean, from how the results really scatter (the sandwich estimator).

    So draws and paired openings narrow the intervals as far as they should, with no model of either.
    """
    expected = _expected_scores(strengths)
    information = games * expected * expected.T
    inverse = np.linalg.inv(_pinned(_laplacian(information)))
    scatter = _squared_misses(singles, expected) + _squared_misses(pairs, 2 * expected)
    # A few results scatter too little about a fit that was made to them. The leverage says where that is so.
    leverage = information * (np.add.outer(inverse.diagonal(), inverse.diagonal()) - 2 * inverse)
    doubt = leverage * (_DOUBT + 2 * expected * expected.T)
    response = inverse - inverse[reference].mean(axis=0)
    covariance: Floats = response @ _laplacian(scatter + scatter.T + doubt) @ response.T
    return covariance


def _squared_misses(moments: Floats, expected: Floats) -> Floats:
    count, total, squares = moments
    misses: Floats = squares - 2 * expected * total + count * expected**2
    return misses


def _expected_scores(strengths: Floats) -> Floats:
    scores: Floats = (1 + np.tanh(np.subtract.outer(strengths, strengths) / 2)) / 2  # logistic, without overflow
    return scores


def _laplacian(weights: Floats) -> Floats:
    laplacian: Floats = np.diag(weights.sum(axis=1)) - weights
    return laplacian


def _pinned(laplacian: Floats) -> Floats:
    """Results fix only differences. This also fixes the sum, so that the matrix can be inverted."""
    return laplacian + 1 / len(laplacian)
