"""The whole game tree down to a depth, kept in memory with the minimax value of every node."""

import random
from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import cache
from statistics import fmean, geometric_mean
from typing import Any, NamedTuple

from lancehead.textbook import Action, Game, State
from lancehead.ui.lessons.subject import Subject

_SAMPLE = 300


class Tree(NamedTuple):
    action: Any  # that leads here
    player: int
    values: Sequence[float]
    children: Sequence["Tree"] = ()
    positions: int = 1
    leaves: int = 1

    def ranked(self) -> list["Tree"]:
        """The children, best first."""
        return sorted(self.children, key=lambda child: -child.values[self.player])

    def best_line(self) -> list[Any]:
        if not self.children:
            return []
        best = self.ranked()[0]
        return [best.action, *best.best_line()]

    def levels(self) -> Iterator[list["Tree"]]:
        """The nodes that have children, ply by ply."""
        level = [self]
        while level := [node for node in level if node.children]:
            yield level
            level = [child for node in level for child in node.children]

    def branching_factor(self) -> float:
        """The b of b^d: the mean number of moves at each ply, averaged geometrically over the plies."""
        return geometric_mean(fmean(len(node.children) for node in level) for level in self.levels())


def grow(subject: Subject[State, Action], depth: int, on_root_move: Callable[[], object] = lambda: None) -> Tree:
    """This is `textbook.minimax`, but it stops at `depth` and keeps all that it sees."""

    def node(state: State, action: Action | None, ply: int) -> Tree:
        player = subject.player(state)
        if subject.is_terminal(state):
            return Tree(action, player, subject.utility(state))
        if ply == depth:
            return Tree(action, player, subject.estimate(state))
        children = []
        for each in subject.actions(state):
            children.append(node(subject.result(state, each), each, ply + 1))
            if ply == 0:
                on_root_move()
        best = max(children, key=lambda child: child.values[player])
        positions, leaves = sum(child.positions for child in children), sum(child.leaves for child in children)
        return Tree(action, player, best.values, children, 1 + positions, leaves)

    if isinstance(subject.initial_state(), Hashable):
        node = cache(node)  # transpositions share one subtree, though each counts in full
    return node(subject.initial_state(), None, 0)


def estimated_sizes(game: Game[State, Action]) -> Iterator[float]:
    """About how many positions the tree has at depths 1, 2 and so on, from a small sample of each ply."""
    rng, sample = random.Random(0), [game.initial_state()]
    width = total = 1.0
    while moves := [(state, each) for state in sample if not game.is_terminal(state) for each in game.actions(state)]:
        width *= len(moves) / len(sample)
        total += width
        yield total
        sample = [game.result(*move) for move in rng.sample(moves, min(len(moves), _SAMPLE))]
