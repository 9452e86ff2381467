"""A lesson as plain ASCII, for any terminal."""

import textwrap
from collections.abc import Iterable, Iterator

import rich.box
import rich.console
import rich.table
import rich.text

from lancehead.errors import InputError
from lancehead.ui.lessons.lesson import MAX_LINES, Lesson, Search, Table
from lancehead.ui.lessons.outline import Step, outline, plies_that_fit

USUAL_LINES = 1000
_WIDTH = 100


def as_text(lesson: Lesson, search: Search, plies: int | None = None) -> str:
    """Without `plies`, as many are drawn as fit in `USUAL_LINES`."""
    most = plies_that_fit(search.root, MAX_LINES)
    plies = min(plies or plies_that_fit(search.root, USUAL_LINES), lesson.depth)
    if plies > most and not _is_whole(search, most):
        raise InputError(f"the tree is too large to draw in {MAX_LINES:,} lines; try --draw {most}")
    parts = [lesson.subject.picture(), _prose([lesson.introduction()]), _heading(search.name)]
    notes = [lesson.key()] if search.root.windows else []
    notes.append("A * marks best play.")
    if not _is_whole(search, plies):
        further = "; --draw goes further" if plies < most else ""
        notes.append(f"That line is drawn to its end, and the rest to depth {plies}{further}.")
    parts += [_prose(notes), _drawing(outline(lesson.subject, search.root, plies))]
    parts += [_heading("Side by side"), _table(lesson.comparison()), _prose(lesson.comparison_notes())]
    if horizon := lesson.horizon():
        parts += [_heading("The horizon"), _table(horizon), _prose(lesson.horizon_notes())]
    return "\n\n".join(parts)


def _is_whole(search: Search, plies: int) -> bool:
    level = [search.root]
    for _ in range(plies):
        level = [child for visit in level for child in visit.children]
    return not any(visit.node.children for visit in level)


def _drawing(root: Step) -> str:
    """Not a `_table`, since the line of a cutoff runs across the columns."""
    windows = ["Alpha", "Beta"] if root.alpha else ["", ""]
    rows = [["Node", "To move", *windows, "Value", ""], *_rows(root, "", "")]
    widths = [max(len(row[column]) for row in rows if len(row) > 1) for column in range(len(rows[0]))]
    lines = ("   ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=False) if width) for row in rows)
    return "\n".join(line.rstrip() for line in lines)


def _rows(step: Step, branch: str, indent: str) -> Iterator[list[str]]:
    yield [f"{branch}{step.move}{' *' * step.is_expected}", step.side, step.alpha, step.beta, step.value, step.folded]
    for child in step.children:
        is_last = child is step.children[-1] and not step.cutoff
        yield from _rows(child, indent + ("`- " if is_last else "|- "), indent + ("   " if is_last else "|  "))
    if step.cutoff:
        yield [f"{indent}`x {step.cutoff}"]


def _table(rows: Table) -> str:
    table = rich.table.Table(*rows[0], box=rich.box.MARKDOWN, show_edge=False, pad_edge=False)
    for row in rows[1:]:
        table.add_row(*map(rich.text.Text, row))
    console = rich.console.Console(width=1000, color_system=None)
    with console.capture() as capture:
        console.print(table)
    return "\n".join(line.rstrip() for line in capture.get().splitlines())


def _heading(title: str) -> str:
    return f"{title}\n{'=' * len(title)}"


def _prose(sentences: Iterable[str]) -> str:
    return textwrap.fill(" ".join(sentences), _WIDTH, break_on_hyphens=False)
