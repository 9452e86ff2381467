import math
import random
from itertools import combinations

import pytest

from lancehead.lab.ratings.crosstable import Crosstable
from lancehead.lab.ratings.elo import estimate_elo, likelihood_of_superiority, score_from_elo
from lancehead.lab.ratings.fit import rate

RESULTS = ["0-1", "1/2-1/2", "1-0"]


def table_of(scores):
    """From the wins, draws and losses of each pairing. No two games are a pair."""
    table = Crosstable()
    for (first, second), counts in scores.items():
        table.names |= {first: str(first), second: str(second)}
        for result, count in zip(reversed(RESULTS), counts, strict=True):
            for _ in range(count):
                table.add(first, second, result, None)
    return table


def estimates(table, anchor=None):
    return {rating.player: rating.estimate for group in rate(table, anchor) for rating in group}


def add_pair(table, first, second, half_points):
    table.add(first, second, RESULTS[half_points[0]], opening := object())
    table.add(second, first, RESULTS[2 - half_points[1]], opening)


def test_each_player_is_expected_to_score_what_it_did():
    generator = random.Random(1)
    table = table_of({pairing: generator.choices(range(1, 30), k=3) for pairing in combinations(range(7), 2)})
    elos = {player: estimate.elo for player, estimate in estimates(table).items()}
    assert sum(elos.values()) == pytest.approx(0, abs=1e-6)
    for player, elo in elos.items():
        expected = sum(table.score(player, other).games * score_from_elo(elo - elos[other]) for other in elos)
        assert expected == pytest.approx(table.totals[player].points)


def test_leads_add_up_along_a_long_chain():
    found = estimates(table_of({(player, player + 1): (100, 0, 1) for player in range(40)}), {40: 1000})
    assert [found[40 - step].elo for step in range(41)] == pytest.approx([1000 + 800 * step for step in range(41)])
    assert found[40].margin == 0
    assert found[36].margin == pytest.approx(2 * found[39].margin)


def test_two_players_get_the_figures_of_a_match():
    table, pairs = table_of({(0, 1): (0, 0, 0)}), [34, 49, 128, 72, 27]
    for half_points, count in enumerate(pairs):
        for _ in range(count):
            add_pair(table, 0, 1, (half_points // 2, half_points - half_points // 2))
    ((first, _),), match = rate(table, {1: 0}), estimate_elo(pairs)
    assert first.estimate.elo == pytest.approx(match.elo)
    assert first.estimate.margin == pytest.approx(match.margin, rel=0.01)
    assert first.superiority == pytest.approx(likelihood_of_superiority(pairs), abs=0.002)


def test_a_perfect_score_is_finite_and_open_and_leaves_the_others_alone():
    found = estimates(table_of({(0, 1): (10, 0, 0), (1, 2): (6, 0, 4), (2, 3): (4, 0, 0)}))
    assert found[1].elo == pytest.approx(-found[2].elo) == pytest.approx(200 * math.log10(6 / 4))
    assert found[0].elo - found[1].elo == pytest.approx(400 * math.log10(10.5 / 0.5))
    assert [(math.isinf(found[player].low), math.isinf(found[player].high)) for player in range(4)] == [
        (False, True),
        (False, False),
        (False, False),
        (True, False),
    ]


def test_nothing_but_draws_is_not_certainty():
    found = estimates(table_of({(0, 1): (0, 4, 0)}))
    assert found[0].elo == pytest.approx(0)
    assert 100 < found[0].margin < math.inf


def test_players_whom_no_game_links_are_ranked_apart():
    groups = rate(table_of({(0, 1): (1, 0, 3), (2, 3): (2, 0, 1), (3, 4): (2, 0, 1)}), {0: 2000})
    assert [[rating.player for rating in group] for group in groups] == [[2, 3, 4], [1, 0]]
    assert [round(rating.estimate.elo) for group in groups for rating in group] == [120, 0, -120, 2191, 2000]


def simulated(generator, elos, pairings, pairs, draws, imbalance):
    """Each opening favours one side by `imbalance`, and `draws` of the weaker side's points come from draws."""
    table = table_of(dict.fromkeys(pairings, (0, 0, 0)))
    for first, second in pairings:
        score = score_from_elo(elos[first] - elos[second])
        edge = imbalance * min(score, 1 - score)
        odds = []
        for mean in (score + edge, score - edge):
            drawn = 2 * draws * min(mean, 1 - mean)
            odds.append([1 - mean - drawn / 2, drawn, mean - drawn / 2])
        for pair in zip(*(generator.choices(range(3), each, k=pairs) for each in odds), strict=True):
            add_pair(table, first, second, pair)
    return table


@pytest.mark.parametrize(
    ("opponents", "pairs", "draws", "imbalance", "most"),
    [
        pytest.param(5, 15, 0.0, 0.0, 0.975, id="round robin without draws"),
        pytest.param(5, 15, 0.7, 0.8, 0.975, id="round robin with unbalanced openings"),
        pytest.param(1, 40, 0.5, 0.0, 0.975, id="gauntlet"),
        pytest.param(5, 1, 0.3, 0.0, 1.0, id="two games a pairing"),
    ],
)
def test_the_intervals_cover_the_truth_19_times_in_20(opponents, pairs, draws, imbalance, most):
    generator, elos, covered = random.Random(3), [0, 50, -100, 250, 20], []
    pairings = [pairing for pairing in combinations(range(5), 2) if pairing[0] < opponents]
    for _ in range(300):
        found = estimates(simulated(generator, elos, pairings, pairs, draws, imbalance), {0: 0})
        covered += [found[player].low <= elos[player] <= found[player].high for player in range(1, 5)]
    print(f"covered: {sum(covered) / len(covered):.1%}")
    assert 0.935 <= sum(covered) / len(covered) <= most


def test_a_player_between_two_anchors_scores_what_the_ratings_expect():
    table = table_of({(0, 1): (5, 2, 3), (1, 2): (1, 4, 5), (0, 2): (3, 0, 0)})
    found = estimates(table, {0: 1500, 2: 2000})
    assert [found[player].elo for player in (0, 2)] == pytest.approx([1500, 2000])
    assert found[0].margin == found[2].margin == 0 < found[1].margin < 400
    assert sum(10 / (1 + 10 ** ((anchor - found[1].elo) / 400)) for anchor in (1500, 2000)) == pytest.approx(4 + 3)
