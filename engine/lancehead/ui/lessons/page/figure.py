"""Lays a small tree out as the textbooks draw it: the root on top, and the leaves in a row."""

from collections.abc import Sequence
from itertools import count
from typing import Any, NamedTuple

from lancehead.ui.lessons.outline import Step, values_text
from lancehead.ui.lessons.subject import Subject
from lancehead.ui.lessons.tree import Tree

MAX_LEAVES = 64
_ROW, _MARGIN, _LETTER = 116, 56, 8  # pixels


class Mark(NamedTuple):
    x: float
    y: float
    node: Tree
    value: str
    step: Step | None  # none where the search never came
    children: Sequence["Mark"]


class Figure(NamedTuple):
    root: Mark
    width: float
    height: float


def lay_out(subject: Subject[Any, Any], root: Step) -> Figure | None:
    """None if the tree is too wide. `root` must be outlined to its leaves."""
    tree = root.visit.node
    if tree.leaves > MAX_LEAVES:
        return None
    levels = list(tree.levels())
    longest = max(len(values_text(subject, child)) for level in levels for node in level for child in node.children)
    column, places = max(64, _LETTER * (longest + 2)), count()

    def mark(node: Tree, step: Step | None, ply: int) -> Mark:
        children = []
        if step:
            children += [mark(child.visit.node, child, ply + 1) for child in step.children]
        children += [mark(child, None, ply + 1) for child in (step.visit.skipped if step else node.children)]
        x = (children[0].x + children[-1].x) / 2 if children else _MARGIN + column * next(places)
        value = step.value if step else "" if children else values_text(subject, node)
        return Mark(x, _MARGIN + _ROW * ply, node, value, step, children)

    return Figure(mark(tree, root, 0), 2 * _MARGIN + column * (tree.leaves - 1), 2 * _MARGIN + _ROW * len(levels))
