import math
import random
from itertools import islice

import chess
import pytest

from lancehead import textbook
from lancehead.ui.lessons.lesson import Lesson
from lancehead.ui.lessons.nested_lists import NestedLists
from lancehead.ui.lessons.plain_chess import PlainChess
from lancehead.ui.lessons.tic_tac_toe import TicTacToe
from lancehead.ui.lessons.tree import estimated_sizes, grow


def roots(subject, depth=64):
    return [search.root for search in Lesson(subject, grow(subject, depth)).searches]


def every(visit):
    yield visit
    for child in visit.children:
        yield from every(child)


def ragged(rng, leaf, depth=5):
    if depth == 0 or (depth < 5 and rng.random() < 0.15):
        return leaf()
    return [ragged(rng, leaf, depth - 1) for _ in range(rng.randrange(1, 4))]


@pytest.mark.parametrize("min_first", [False, True])
def test_the_recorded_windows_are_those_of_the_textbooks_calls(monkeypatch, min_first):
    rng, calls, search = random.Random(1), [], textbook.alpha_beta

    def spy(game, state, depth, estimate, alpha=-math.inf, beta=math.inf):
        calls.append((alpha, beta))
        return search(game, state, depth, estimate, alpha, beta)

    monkeypatch.setattr(textbook, "alpha_beta", spy)
    for _ in range(100):
        game = NestedLists(str(ragged(rng, lambda: rng.randrange(-5, 6))), min_first=min_first)
        calls.clear()
        value, action = spy(game, (), 9, None)
        minimax, as_given, ordered = roots(game)
        assert [visit.windows[0] for visit in every(as_given)] == calls
        assert as_given.positions == len(calls)
        assert {(root.value, root.best.node.action) for root in (minimax, as_given, ordered)} == {(value, action)}


def test_every_value_and_bound_is_true():
    rng, seen = random.Random(2), set()
    for _ in range(100):
        game = NestedLists(str(ragged(rng, lambda: rng.randrange(-9, 10))))
        for visit in (visit for root in roots(game) for visit in every(root)):
            true = visit.node.values[0]
            assert {"=": true == visit.value, "<=": true <= visit.value, ">=": true >= visit.value}[visit.relation]
            seen.add(visit.relation)
    assert len(seen) == 3


@pytest.mark.parametrize(("b", "d"), [(2, 7), (3, 4), (5, 3)])
def test_the_best_order_visits_knuth_and_moores_minimal_tree(b, d):
    rng = random.Random(3)

    def uniform(depth):
        return [uniform(depth - 1) for _ in range(b)] if depth else rng.randrange(1000)

    minimax, _, ordered = roots(NestedLists(str(uniform(d))))
    assert (minimax.leaves, ordered.leaves) == (b**d, b ** math.ceil(d / 2) + b ** (d // 2) - 1)
    assert minimax.node.branching_factor() == pytest.approx(b)


def test_three_players_get_the_textbooks_payoffs():
    rng = random.Random(4)
    for _ in range(50):
        game = NestedLists(str(ragged(rng, lambda: tuple(rng.choices(range(4), k=3)))))
        [root] = roots(game)
        assert (root.node.values, root.best.node.action) == textbook.minimax(game, ())


def test_tic_tac_toe_has_its_published_counts():
    minimax, as_given, _ = roots(TicTacToe())
    assert (minimax.value, minimax.positions, minimax.leaves, as_given.positions) == (0, 549_946, 255_168, 18_297)


def test_chess_has_its_perft_counts_and_the_sample_comes_close():
    game = PlainChess(chess.Board())
    assert grow(game, 3).leaves == 8902
    assert list(islice(estimated_sizes(game), 5)) == pytest.approx([21, 421, 9323, 206_604, 5_072_213], rel=0.05)
