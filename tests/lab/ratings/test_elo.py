import math
import random

import pytest

from lancehead.lab.ratings.elo import (
    PAIR_SCORES,
    elo_from_score,
    estimate_elo,
    estimate_normalised_elo,
    likelihood_of_superiority,
)
from lancehead.lab.ratings.sprt import Sprt

# What fastchess printed during matches between Stockfish at two node limits, with model=logistic.
FASTCHESS = [
    ([1, 1, 2, 0, 1], -34.86, 235.66, (0, 10), -0.04),
    ([2, 2, 11, 6, 9], 107.54, 81.95, (0, 10), 0.56),
    ([11, 4, 29, 7, 24], 68.03, 56.30, (0, 10), 0.77),
    ([24, 12, 57, 15, 42], 45.42, 38.86, (0, 10), 1.03),
    ([0, 2, 16, 9, 13], 152.39, 62.35, (-5, 5), 1.15),
    ([30, 1, 3, 0, 1], -427.68, 269.59, (0, 30), -2.96),
]


@pytest.mark.parametrize(("pairs", "elo", "margin", "bounds", "llr"), FASTCHESS)
def test_agrees_with_fastchess(pairs, elo, margin, bounds, llr):
    estimate = estimate_elo(pairs)
    assert (estimate.elo, estimate.margin) == pytest.approx((elo, margin), abs=0.006)
    assert Sprt(*bounds).llr(pairs) == pytest.approx(llr, abs=0.01)


# Figures from fastchess's reports that engine authors have published, with its default, normalised model.
@pytest.mark.parametrize(
    ("pairs", "elo", "margin", "superiority"),
    [
        ([0, 1, 4, 0, 0], -122.84, 215.34, 0.1318),
        ([18, 41, 56, 29, 6], -57.57, 39.32, 0.0021),
        ([34, 49, 128, 62, 27], -0.75, 27.80, 0.4788),
        ([5, 103, 444, 142, 15], 30.43, 18.08, 0.9995),
    ],
)
def test_normalised_elo_and_superiority_agree_with_fastchess(pairs, elo, margin, superiority):
    estimate = estimate_normalised_elo(pairs)
    assert (estimate.elo, estimate.margin) == pytest.approx((elo, margin), abs=0.006)
    assert likelihood_of_superiority(pairs) == pytest.approx(superiority, abs=0.00006)


@pytest.mark.parametrize(
    ("pairs", "elo1", "llr"),
    [
        ([0, 0, 1, 1, 0], 5, 0.02),
        ([12, 38, 96, 69, 39], 10, 2.92),
        ([5, 103, 444, 142, 15], 10, 2.98),
        ([50, 287, 610, 387, 73], 5, 2.97),
    ],
)
def test_the_normalised_llr_agrees_with_fastchess(pairs, elo1, llr):
    assert Sprt(0, elo1, normalised=True).llr(pairs) == pytest.approx(llr, abs=0.006)


def pair_odds(elo):
    """A bell of pair scores with the given lead, by tilting an even one."""
    shift = 1 / (1 + 10 ** (-elo / 400)) - 0.5
    return [0.05, 0.25 - 2 * shift, 0.4, 0.25 + 2 * shift, 0.05]


def test_the_interval_covers_the_truth_19_times_in_20():
    generator, covered = random.Random(1), 0
    for _ in range(2000):
        drawn = generator.choices(range(5), pair_odds(30), k=200)
        estimate = estimate_elo([drawn.count(kind) for kind in range(5)])
        covered += estimate.low <= 30 <= estimate.high
    assert 0.935 < covered / 2000 < 0.965


@pytest.mark.parametrize("normalised", [False, True])
@pytest.mark.parametrize(("elo", "wrong"), [(0, "H1"), (60, "H0")])
def test_the_sprt_errs_about_1_time_in_20(elo, wrong, normalised):
    bound = estimate_normalised_elo(pair_odds(60)).elo if normalised else 60
    generator, sprt, errors = random.Random(2), Sprt(0, bound, normalised), 0
    for _ in range(runs := 100 if normalised else 250):
        pairs = [0] * 5
        while not (verdict := sprt.verdict(pairs)):
            pairs[generator.choices(range(5), pair_odds(elo))[0]] += 1
        errors += verdict == wrong
    print(f"wrong verdicts: {errors / runs:.1%}")
    assert 0.01 <= errors / runs <= 0.08


def test_the_llr_of_many_games_is_the_normal_approximation():
    pairs = [500, 2400, 4000, 2600, 520]
    scores = [score for score, count in zip(PAIR_SCORES, pairs, strict=True) for _ in range(count)]
    mean = sum(scores) / len(scores)
    variance = sum((score - mean) ** 2 for score in scores) / len(scores)
    expected = len(scores) * 0.005 * (2 * mean - 1.005) / (2 * variance)
    assert Sprt(0, elo_from_score(0.505)).llr(pairs) == pytest.approx(expected, rel=0.01)


def test_too_little_evidence():
    assert estimate_elo([0] * 5) is None
    assert Sprt(0, 5).llr([0] * 5) == Sprt(0, 5, normalised=True).llr([0] * 5) == 0
    assert estimate_normalised_elo([0, 0, 0, 7, 0]) is likelihood_of_superiority([0] * 5) is None
    assert [likelihood_of_superiority(pairs) for pairs in ([0, 0, 9, 0, 0], [0, 0, 0, 0, 3])] == [0.5, 15 / 16]
    assert estimate_elo([0, 0, 9, 0, 0]).margin == math.inf
    assert estimate_elo([0, 0, 0, 0, 3]).elo == math.inf
    assert Sprt(0, 5).verdict([0, 0, 0, 0, 3]) is None


@pytest.mark.parametrize(("pairs", "verdict"), [([0, 0, 0, 0, 300], "H1"), ([300, 0, 0, 0, 0], "H0")])
def test_a_whitewash_gets_a_verdict(pairs, verdict):
    assert Sprt(0, 5).verdict(pairs) == Sprt(0, 5, normalised=True).verdict(pairs) == verdict


def test_twins_that_split_every_pair_fail_a_normalised_test():
    lead = 5 * math.log(10) / 800 * math.sqrt(2)  # H1 explains them best by a share lead^2 / (1 + lead^2) of won pairs
    assert Sprt(0, 5, normalised=True).llr([0, 0, 10_000, 0, 0]) == pytest.approx(-1e4 * math.log1p(lead**2), rel=0.01)
