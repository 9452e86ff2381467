"""Words each step of a search, for the terminal and the page alike."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

from lancehead.formats.counts import counted
from lancehead.ui.lessons.searches import Visit, minimax
from lancehead.ui.lessons.subject import Subject
from lancehead.ui.lessons.tree import Tree

_NAMED_SKIPS = 3


class Step(NamedTuple):
    visit: Visit
    move: str
    side: str  # to move; none at a leaf
    value: str
    alpha: str  # as in "-inf -> 3" where it changed; none in minimax
    beta: str
    is_expected: bool  # on the line of best play
    children: Sequence["Step"]
    cutoff: str
    folded: str  # what lies below, if that is not drawn

    def best_play(self) -> list[str]:
        """The moves from here to the leaf whose value is passed up."""
        return next(([child.move, *child.best_play()] for child in self.children if child.is_expected), [])


def outline(subject: Subject[Any, Any], root: Visit, plies: int) -> Step:
    """The first `plies` of a search, and its line of best play down to the leaf."""

    def step(visit: Visit, state: object, move: str, is_expected: bool, ply: int) -> Step:
        if is_expected and not visit.windows and not visit.children:  # minimax records only so many plies
            visit = minimax(visit.node, 1)
        is_open, children = (ply < plies or is_expected) and bool(visit.children), []
        best = visit.best if is_open and is_expected else None
        for child in visit.children if is_open else ():
            after, name = subject.result(state, child.node.action), subject.action_text(state, child.node.action)
            children.append(step(child, after, name, child is best, ply + 1))
        alpha, beta = (
            (_change(subject, *ends) for ends in zip(*visit.windows, strict=True)) if visit.windows else ("", "")
        )
        value = values_text(subject, visit.node) if visit.relation == "=" else subject.value_text(visit.value)
        return Step(
            visit,
            move,
            subject.sides[visit.node.player] if visit.node.children else "",
            value if visit.relation == "=" else f"{visit.relation} {value}",
            alpha,
            beta,
            is_expected,
            children,
            cutoff=_cutoff(subject, visit, state) if is_open and visit.skipped else "",
            folded="" if is_open else _folded(visit),
        )

    return step(root, subject.initial_state(), "root", True, 0)


def plies_that_fit(root: Visit, lines: int) -> int:
    """How deep a drawing of so many lines goes. The first ply is always drawn."""
    level, plies, used = [root], 0, 1
    while below := [child for visit in level for child in visit.children]:
        used += len(below) + sum(bool(visit.skipped) for visit in level)
        if used > lines and plies:
            break
        level, plies = below, plies + 1
    return plies


def values_text(subject: Subject[Any, Any], node: Tree) -> str:
    if subject.has_opposite_interests:
        return subject.value_text(node.values[0])
    return f"({', '.join(map(subject.value_text, node.values))})"


def _bound(subject: Subject[Any, Any], value: float) -> str:
    return f"{value:+}" if math.isinf(value) else subject.value_text(value)


def _change(subject: Subject[Any, Any], before: float, after: float) -> str:
    return _bound(subject, before) if before == after else f"{_bound(subject, before)} -> {_bound(subject, after)}"


def _cutoff(subject: Subject[Any, Any], visit: Visit, state: object) -> str:
    assert visit.windows
    alpha, beta = (_bound(subject, end) for end in visit.windows[1])
    names = ", ".join(subject.action_text(state, node.action) for node in visit.skipped[:_NAMED_SKIPS])
    more = f" and {len(visit.skipped) - _NAMED_SKIPS} more" if len(visit.skipped) > _NAMED_SKIPS else ""
    spared = counted(sum(node.positions for node in visit.skipped), "position")
    return f"cutoff, as alpha {alpha} >= beta {beta}: skips {names}{more} ({spared})"


def _folded(visit: Visit) -> str:
    if not visit.node.children:
        return ""
    return f"{visit.positions - 1:,} below" + (f", {counted(visit.cutoffs, 'cutoff')}" if visit.cutoffs else "")
