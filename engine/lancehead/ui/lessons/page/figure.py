"""Lays a small tree out as the textbooks draw it, with the root on top.

A node's words stay inside its row and the edges run between rows, so that no edge can cross a label.
"""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from lancehead.ui.lessons.outline import Step, values_text
from lancehead.ui.lessons.page.symbols import with_symbols
from lancehead.ui.lessons.subject import Subject
from lancehead.ui.lessons.tree import Tree

MAX_LEAVES = 64
LINE, _LETTER, _BOLD_LETTER, _PADDING, _GAP, _EDGE = 15, 7.5, 9, 5, 4, 44  # pixels
_SMALLEST_SCALE = 0.8  # at which the words can still be read


class Mark(NamedTuple):
    """A node: a box of words. A leaf's box holds only its value, and its name stands below."""

    name: str
    value: str
    window: Sequence[str]  # alpha and beta
    step: Step | None  # none where the search never came
    children: Sequence["Mark"]
    x: float = 0  # of the middle
    y: float = 0  # of the top
    height: float = 0

    @property
    def width(self) -> float:
        words = _width_of([self.name, *self.window]) if self.children else 0
        return max(words, _width_of([self.value], _BOLD_LETTER)) + 2 * _PADDING

    @property
    def span(self) -> float:
        """The width that the node and all below it need."""
        return max(max(self.width, _width_of([self.name])) + _GAP, sum(child.span for child in self.children))

    def walk(self) -> Iterator["Mark"]:
        yield self
        for child in self.children:
            yield from child.walk()


class Figure(NamedTuple):
    marks: Sequence[Mark]
    width: float
    height: float

    @property
    def least_width(self) -> int:
        return round(_SMALLEST_SCALE * self.width)


def lay_out(subject: Subject[Any, Any], root: Step) -> Figure | None:
    """None if the tree is too wide. `root` must be outlined to its leaves."""
    if root.visit.node.leaves > MAX_LEAVES:
        return None
    top = _mark(subject, subject.initial_state(), root.move, root.visit.node, root)
    marks = list(_placed(top, left=0, y=1, box=LINE * (2 + len(top.window)) + 2 * _PADDING).walk())
    return Figure(marks, top.span, max(mark.y + mark.height for mark in marks) + LINE + _PADDING)


def _mark(subject: Subject[Any, Any], state: object, name: str, node: Tree, step: Step | None) -> Mark:
    seen: list[tuple[Tree, Step | None]] = [(child.visit.node, child) for child in step.children] if step else []
    children = [
        _mark(subject, subject.result(state, child.action), subject.action_text(state, child.action), child, below)
        for child, below in [*seen, *((each, None) for each in (step.visit.skipped if step else node.children))]
    ]
    if not children:
        return Mark(name, step.value if step else values_text(subject, node), (), step, ())
    mover = "△▽"[node.player] if subject.has_opposite_interests else f"{subject.sides[node.player]}:"
    window = (f"\N{GREEK SMALL LETTER ALPHA} {step.alpha}", f"β {step.beta}") if step and step.alpha else ()
    return Mark(f"{mover} {name}", step.value if step else "?", window, step, children)


def _placed(mark: Mark, left: float, y: float, box: float) -> Mark:
    """`box` is the height of every node but a leaf."""
    children, edge = [], left + (mark.span - sum(child.span for child in mark.children)) / 2
    for child in mark.children:
        children.append(_placed(child, edge, y + box + _EDGE, box))
        edge += child.span
    return mark._replace(
        x=left + mark.span / 2, y=y, height=box if children else LINE + 2 * _PADDING, children=children
    )


def _width_of(lines: Sequence[str], letter: float = _LETTER) -> float:
    return letter * max(len(with_symbols(line)) for line in lines)
