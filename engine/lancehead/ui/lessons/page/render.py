"""Fills the page's template."""

import chess.svg
import jinja2

from lancehead import identity
from lancehead.ui.lessons.lesson import Lesson
from lancehead.ui.lessons.outline import outline, plies_that_fit
from lancehead.ui.lessons.page.figure import LINE, lay_out
from lancehead.ui.lessons.page.symbols import with_symbols
from lancehead.ui.lessons.plain_chess import PlainChess

_LINES = 3000  # for each search


def as_html(lesson: Lesson) -> str:
    subject, panels = lesson.subject, []
    for search in lesson.searches:
        plies = plies_that_fit(search.root, _LINES)
        root = outline(subject, search.root, plies)
        panels.append({"search": search, "root": root, "figure": lay_out(subject, root)})
    board = chess.svg.board(subject.initial_state()) if isinstance(subject, PlainChess) else None
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__, "."),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["symbols"] = with_symbols
    environment.globals["LINE"] = LINE
    template = environment.get_template("page.html")
    return template.render(lesson=lesson, subject=subject, panels=panels, board=board, program=identity.FULL_NAME)
