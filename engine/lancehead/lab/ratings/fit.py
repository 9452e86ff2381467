"""Ratings under which each player's expected points equal those scored (Bradley-Terry, with a draw as half a win).

The work is in log odds, on square matrices with a row and a column for each player.
"""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from statistics import NormalDist, fmean

import numpy as np
from numpy.typing import NDArray

from lancehead.lab.ratings.crosstable import Crosstable
from lancehead.lab.ratings.elo import ELO_PER_LOG_ODDS, Z_95, EloEstimate

_MAX_STEPS = 200
_LONGEST_STEP = 2.0  # in any pairing's log odds; farther than that, Newton's method may overshoot
_DOUBT = 0.25  # the greatest variance that one game can have

Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]


@dataclass(frozen=True)
class Rating:
    player: int
    estimate: EloEstimate
    superiority: float | None
    """The chance that this player is stronger than the next in the group."""


def rate(table: Crosstable, anchors: Mapping[int, float] | None = None) -> list[list[Rating]]:
    """A ranking for each group of players that games link, the largest group first. Groups share no scale.

    `anchors` fixes the ratings of some players. In a group without any, the mean is zero.
    """
    met = np.zeros((max(table.totals) + 1,) * 2, dtype=bool)
    met[tuple(np.transpose(list(table.pairings)))] = True
    linked = _chains(met | met.T)
    groups = [np.flatnonzero(linked[first]).tolist() for first in np.unique(linked.argmax(axis=1))]
    groups.sort(key=len, reverse=True)
    return [_rate_group(table, group, anchors or {}) for group in groups if len(group) > 1]


def _rate_group(table: Crosstable, players: list[int], anchors: Mapping[int, float]) -> list[Rating]:
    points, singles, pairs = _results(table, players)
    anchored = np.isin(players, list(anchors))
    scored_against = _chains((points > 0) | np.outer(anchored, anchored))  # the distances between anchors are known
    comparable = scored_against & scored_against.T
    reference = anchored if anchored.any() else _core(comparable)
    # Results fix only differences, so without an anchor one player is held still.
    is_free = ~anchored if anchored.any() else np.arange(len(players)) > 0
    base = fmean([anchors[player] for player in players if player in anchors] or [0.0])
    start = (np.array([anchors.get(player, base) for player in players]) - base) / ELO_PER_LOG_ODDS

    points += _virtual_draws(points + points.T, comparable) / 2
    strengths = _most_likely(points, start, is_free)
    covariance = _covariance(strengths, points + points.T, singles, pairs, is_free, reference) * ELO_PER_LOG_ODDS**2
    elos = (strengths - strengths[reference].mean()) * ELO_PER_LOG_ODDS + base
    reaches = Z_95 * np.sqrt(covariance.diagonal().clip(0))
    # Only a point conceded, however indirectly, shows that a player is not infinitely better than another.
    highs = np.where(scored_against[reference].all(axis=0), elos + reaches, math.inf)
    lows = np.where(scored_against[:, reference].all(axis=1), elos - reaches, -math.inf)

    def superiority(better: int, worse: int) -> float | None:
        variance = covariance[better, better] + covariance[worse, worse] - 2 * covariance[better, worse]
        return NormalDist().cdf((elos[better] - elos[worse]) / math.sqrt(variance)) if variance else None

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


def _most_likely(points: Floats, start: Floats, is_free: Flags) -> Floats:
    games, strengths, step = points + points.T, start.copy(), np.zeros(len(points))
    for _ in range(_MAX_STEPS):
        expected = _expected_scores(strengths)
        surplus = (points - games * expected).sum(axis=1)
        curvature = _laplacian(games * expected * expected.T)[np.ix_(is_free, is_free)]
        step[is_free] = np.linalg.solve(curvature, surplus[is_free])
        longest = np.abs(np.subtract.outer(step, step))[games > 0].max()
        strengths += step / max(1.0, longest / _LONGEST_STEP)
        if longest < 1e-8:
            break
    return strengths


def _covariance(
    strengths: Floats, games: Floats, singles: Floats, pairs: Floats, is_free: Flags, reference: Flags
) -> Floats:
    """Of the strengths less the reference's mean, from how the results really scatter (the sandwich estimator).

    So draws and paired openings narrow the intervals as far as they should, with no model of either.
    """
    expected = _expected_scores(strengths)
    information = games * expected * expected.T
    inverse, free = np.zeros_like(information), np.ix_(is_free, is_free)
    inverse[free] = np.linalg.inv(_laplacian(information)[free])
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
