import random
import re
from pathlib import Path

from lancehead import textbook
from lancehead.textbook import alpha_beta, minimax
from lancehead.ui.lessons.tic_tac_toe import TicTacToe


class CountedTicTacToe(TicTacToe):
    nodes = 1

    def result(self, state, action):
        self.nodes += 1
        return super().result(state, action)


class Tree:
    """Nested lists with tuples of utilities at the leaves. The players move in turn."""

    def __init__(self, root, players):
        self.root, self.players = root, players

    def initial_state(self):
        return self.root, 0

    def player(self, state):
        return state[1] % self.players

    def actions(self, state):
        return range(len(state[0]))

    def result(self, state, action):
        return state[0][action], state[1] + 1

    def is_terminal(self, state):
        return isinstance(state[0], tuple)

    def utility(self, state):
        return state[0]


def test_tic_tac_toe_is_a_draw_of_549946_nodes():
    game = CountedTicTacToe()
    assert minimax(game, game.initial_state())[0] == (0, 0)
    assert game.nodes == 549_946


def test_alpha_beta_finds_the_same_draw_in_far_fewer_nodes():
    game = CountedTicTacToe()
    assert alpha_beta(game, game.initial_state())[0] == 0
    assert game.nodes == 18_297


def test_each_of_three_players_looks_after_itself():
    left = [[(9, 0, 1), (2, 3, 4)], [(8, 1, 5), (7, 6, 2)]]  # the third keeps (2, 3, 4) and (8, 1, 5)
    right = [[(5, 2, 7), (9, 9, 0)], [(4, 8, 3), (0, 0, 1)]]  # and here (5, 2, 7) and (4, 8, 3)
    game = Tree([left, right], players=3)
    assert minimax(game, game.initial_state()) == ((4, 8, 3), 1)


def test_alpha_beta_equals_minimax_on_random_trees():
    rng = random.Random(1)

    def grow(depth):
        if depth == 0 or (depth < 5 and rng.random() < 0.15):
            return (value := rng.randrange(-9, 10), -value)
        return [grow(depth - 1) for _ in range(rng.randrange(1, 4))]

    for _ in range(200):
        game = Tree(grow(5), players=2)
        value, action = alpha_beta(game, game.initial_state(), 5, estimate=None)
        assert value == minimax(game, game.initial_state())[0][0]
        assert value == minimax(game, game.result(game.initial_state(), action))[0][0]


def test_the_estimate_is_used_at_the_cut_off():
    game = Tree([[(9, -9)], [(0, 0), (1, -1)]], players=2)
    assert alpha_beta(game, game.initial_state(), 1, estimate=lambda state: len(state[0])) == (2, 1)


def test_the_manuals_game_prints_what_it_says_and_obeys_the_theory_of_nim(capsys):
    manual = (Path(__file__).parents[1] / "docs" / "tree.md").read_text(encoding="utf-8")
    [code] = re.findall(r"```python\n(.*?)```", manual, re.DOTALL)
    exec(code, names := {})
    assert capsys.readouterr().out.splitlines() == re.findall(r"print\(.*# (.*)", code)
    for stones in range(1, 14):
        value, taken = alpha_beta(names["Nim"](), (stones, 0))
        assert (value, taken) == (1, stones % 4) if stones % 4 else value == -1


def test_the_public_names():
    assert textbook.__all__ == ["Game", "alpha_beta", "minimax"]
