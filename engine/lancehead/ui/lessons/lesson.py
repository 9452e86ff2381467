"""Runs the searches on one tree, and says what they show."""

import math
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from lancehead.errors import InputError
from lancehead.ui.lessons import searches
from lancehead.ui.lessons.horizon import MAX_POSITIONS, Line, sights
from lancehead.ui.lessons.outline import values_text
from lancehead.ui.lessons.plain_chess import PlainChess
from lancehead.ui.lessons.subject import Subject
from lancehead.ui.lessons.tree import Tree, estimated_sizes

MAX_CHESS_POSITIONS = 250_000
MAX_LINES = 20_000  # of one drawing
Table = Sequence[Sequence[str]]  # the first row is the heading


class Search(NamedTuple):
    key: str  # as --search takes it
    name: str
    root: searches.Visit
    theory: str  # the leaves that it should take


def check_size(game: PlainChess, depth: int) -> None:
    for ply, size in zip(range(1, depth + 1), estimated_sizes(game), strict=False):
        if size > MAX_CHESS_POSITIONS:
            raise InputError(
                f"the tree is too large to draw: at depth {ply} it has about {float(f'{size:.2g}'):,.0f} positions, "
                f"and the limit is {MAX_CHESS_POSITIONS:,}; try --depth {ply - 1}"
            )


class Lesson:
    def __init__(self, subject: Subject[Any, Any], tree: Tree) -> None:
        self.subject, self.tree = subject, tree
        widths = [sum(len(node.children) for node in level) for level in tree.levels()]
        self.depth, self._b = len(widths), tree.branching_factor()
        drawable = sum(sum(widths[:plies]) <= MAX_LINES for plies in range(1, self.depth + 1))
        most, least = f"b^d = {self._b**self.depth:,.0f}", f"b^(d/2) = {self._b ** (self.depth / 2):,.0f}"
        self.searches = [Search("minimax", "Minimax", searches.minimax(tree, drawable), most)]
        if subject.has_opposite_interests:
            as_given = searches.alpha_beta(tree, lambda node: node.children, searches.Window())
            best_first = searches.alpha_beta(tree, Tree.ranked, searches.Window())
            self.searches.append(Search("alpha-beta", "Alpha-beta", as_given, "in between"))
            self.searches.append(Search("ordered", "Well-ordered alpha-beta", best_first, least))
        self._sights = list(sights(subject, tree)) if isinstance(subject, PlainChess) else []

    def introduction(self) -> str:
        sides = self.subject.sides
        roles = f" {sides[0]} maximises and {sides[1]} minimises." if self.subject.has_opposite_interests else ""
        return f"{sides[self.tree.player]} to move, searched to depth {self.depth}.{roles} {self.subject.scale}"

    def key(self) -> str:
        """How to read a drawing of alpha-beta."""
        high, low, *_ = self.subject.sides
        return (
            f"Alpha is what {high} is already sure of, and beta what {low} is. A node is handed both, and an arrow "
            "shows how its own moves changed one. Once they meet, one side will avoid the node, so its other moves "
            "are skipped. A value after <= or >= is only a bound, which is all that the node above needs."
        )

    def comparison(self) -> Table:
        rows = [["Search", "Positions", "Leaves", "Leaves in theory", "Cutoffs", "Value", "Best move"]]
        for _, name, root, theory in self.searches:
            value = self.subject.value_text(root.value) if root.windows else values_text(self.subject, self.tree)
            move = self.subject.action_text(self.subject.initial_state(), root.best.node.action)
            rows.append([name, f"{root.positions:,}", f"{root.leaves:,}", theory, f"{root.cutoffs:,}", value, move])
        return rows

    def comparison_notes(self) -> Iterator[str]:
        b, d = self._b, self.depth
        yield f"Here a position has b = {b:.1f} moves on average, and the depth is d = {d}."
        if not self.subject.has_opposite_interests:
            yield "Alpha-beta does not apply: it needs two players, one of whom loses what the other gains."
            return
        yield "Alpha-beta takes the moves as they come. The well-ordered search tries the best one first, which only"
        yield "hindsight knows and an engine must guess. Even then, a tree with b moves everywhere needs"
        fewest = b ** math.ceil(d / 2) + b ** (d // 2) - 1
        yield f"b^ceil(d/2) + b^floor(d/2) - 1 = {fewest:,.0f} of its leaves, so b^(d/2) gives only the growth."
        if causes := " and ".join(self._unevenness()):
            yield f"This tree is uneven: {causes}. So its counts are off the formulas, which use the average b."
            if self.searches[-1].root.leaves < round(fewest):
                yield "Fewer leaves suffice, as the lines that prove its value are narrower or shorter than average."

    def _unevenness(self) -> Iterator[str]:
        levels = list(self.tree.levels())
        counts = {len(node.children) for level in levels for node in level}
        if len(counts) > 1:
            yield f"a position has from {min(counts)} to {max(counts)} moves"
        if any(not child.children for level in levels[:-1] for node in level for child in node.children):
            yield f"some games end before depth {self.depth}"

    def horizon(self) -> Table:
        """Empty unless the game is chess."""
        rows = [
            [str(sight.depth), *self._cells(sight.plain), self._cells(sight.settled)[1], *self._cells(sight.quiescent)]
            for sight in self._sights
        ]
        return rows and [["Depth", "Plain search", "Value", "After captures", "With quiescence", "Value"], *rows]

    def horizon_notes(self) -> Iterator[str]:
        yield "A plain search stops at its depth, even in the middle of an exchange."
        if sight := next((each for each in reversed(self._sights) if each.is_fooled), None):
            yield "At depth {} it expects {}, worth {}.".format(sight.depth, *self._cells(sight.plain))
            yield "But the line goes on past its horizon: {}, worth {}.".format(*self._cells(sight.settled))
        elif all(each.settled for each in self._sights):
            yield "Here its best lines happen to end quietly; try a position where a defended piece can be taken."
        yield "Quiescence search plays on at every leaf, with captures, promotions and escapes from check only, until"
        yield "the side to move prefers to stand pat."
        if sight and sight.quiescent:
            yield "So at that depth it finds {}, worth {}.".format(*self._cells(sight.quiescent))
        if not all(each.settled and each.quiescent for each in self._sights):
            yield f"A ? marks a search that was given up after {MAX_POSITIONS:,} positions."

    def _cells(self, line: Line | None) -> tuple[str, str]:
        if line is None:
            return "?", "?"
        return self.subject.initial_state().variation_san(line.moves), self.subject.value_text(line.value)
