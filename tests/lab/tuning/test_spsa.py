"""The optimiser, against simulated games whose best parameters are known."""

import random
from collections import deque
from statistics import fmean, pstdev

import pytest

from lancehead.lab.tuning.spsa import Parameter, Spsa

DRAWS = 0.25


def play_pair(generator, elo):
    wins = 1 / (1 + 10 ** (-elo / 400)) - DRAWS / 2
    return sum(generator.choices((1, 0, -1), (wins, DRAWS, 1 - wins - DRAWS), k=2))


def tune(parameters, loss, pairs, workers=1):
    """`loss` is in Elo. With several workers, results come late."""
    spsa, generator, playing = Spsa(parameters), random.Random(1), deque()
    while spsa.trials < pairs:
        playing.append(spsa.propose(generator))
        if len(playing) == workers:
            trial = playing.popleft()
            spsa.learn(trial.signs, play_pair(generator, loss(trial.minus) - loss(trial.plus)))
    return spsa


@pytest.mark.parametrize("workers", [1, 64])
def test_ten_thousand_games_win_back_most_of_the_elo(workers):
    parameters = [Parameter(f"p{index}", 0, -1000, 1000, 10 * (index + 1)) for index in range(20)]
    best = [parameter.step * (-1) ** index for index, parameter in enumerate(parameters)]

    def loss(values):
        return sum(
            2 * ((value - aim) / each.step) ** 2 for value, aim, each in zip(values, best, parameters, strict=True)
        )

    assert loss([0] * 20) == 40
    assert loss(tune(parameters, loss, 5000, workers).values) < 15


def test_a_small_whole_number_finds_its_best_and_an_edge_is_kept():
    def loss(values):
        assert 0 <= values[1] <= 100
        return 5 * (values[0] - 6) ** 2 + values[1] / 2

    parameters = [Parameter("depth", 3, 1, 100, 1.2), Parameter("margin", 20, 0, 100, 14)]
    depth, margin = tune(parameters, loss, 5000).values
    assert round(depth) == 6
    assert 0 <= margin < 3


def test_drift_is_how_far_parameters_that_do_nothing_move():
    spsa = tune([Parameter(f"p{index}", 0, -1000, 1000, 10) for index in range(200)], lambda _: 0, 500)
    assert pstdev(spsa.values, 0) == pytest.approx(10 * spsa.drift, rel=0.15)


def test_rounding_is_fair():
    spsa, generator = Spsa([Parameter("depth", 5, 0, 10, 1.3)]), random.Random(2)
    trials = [spsa.propose(generator) for _ in range(4000)]
    assert fmean(max(*trial.plus, *trial.minus) for trial in trials) == pytest.approx(6.3, abs=0.03)
    assert fmean(min(*trial.plus, *trial.minus) for trial in trials) == pytest.approx(3.7, abs=0.03)
