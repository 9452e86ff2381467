"""Searches a grown tree, and records what happened at each node."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

from lancehead.ui.lessons.tree import Tree


class Window(NamedTuple):
    alpha: float = -math.inf
    beta: float = math.inf


class Visit(NamedTuple):
    """The counts are of what was visited from here down."""

    node: Tree
    value: float  # for player 0
    positions: int
    leaves: int
    children: Sequence["Visit"] = ()
    skipped: Sequence[Tree] = ()  # the children that a cutoff spared
    cutoffs: int = 0
    windows: tuple[Window, Window] | None = None  # on coming and on leaving

    @property
    def relation(self) -> str:
        """How the true value compares with `value`. Outside the window, a cutoff below leaves only a bound."""
        if not self.windows or not self.cutoffs:
            return "="
        alpha, beta = self.windows[0]
        return "<=" if self.value <= alpha else ">=" if self.value >= beta else "="

    @property
    def best(self) -> "Visit":
        """The child whose value was passed up."""
        if not self.windows:
            return max(self.children, key=lambda child: child.node.values[self.node.player])
        return next(child for child in self.children if child.value == self.value)


def minimax(node: Tree, plies: int) -> Visit:
    """Growing the tree has done the work. Only the first `plies` are recorded, since the rest are too many to draw."""
    children = [minimax(child, plies - 1) for child in node.children] if plies else []
    return Visit(node, node.values[0], node.positions, node.leaves, children)


def alpha_beta(node: Tree, order: Callable[[Tree], Sequence[Tree]], window: Window) -> Visit:
    """Step for step `textbook.alpha_beta`, on the moves in the given order."""
    if not node.children:
        return Visit(node, node.values[0], 1, 1, windows=(window, window))
    (alpha, beta), moves, visits = window, order(node), []
    for child in moves:
        visits.append(visit := alpha_beta(child, order, Window(alpha, beta)))
        alpha, beta = (max(alpha, visit.value), beta) if node.player == 0 else (alpha, min(beta, visit.value))
        if alpha >= beta:
            break
    skipped = moves[len(visits) :]
    return Visit(
        node,
        value=(max if node.player == 0 else min)(visit.value for visit in visits),
        positions=1 + sum(visit.positions for visit in visits),
        leaves=sum(visit.leaves for visit in visits),
        children=visits,
        skipped=skipped,
        cutoffs=bool(skipped) + sum(visit.cutoffs for visit in visits),
        windows=(window, Window(alpha, beta)),
    )
