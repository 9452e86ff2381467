"""HTML for notebooks, which show an object's `_repr_html_`. All text is escaped."""

from collections.abc import Iterable
from html import escape

import chess


def board(
    position: chess.Board,
    viewpoint: chess.Color,
    squares: Iterable[chess.Square],
    arrows: Iterable[tuple[chess.Square, chess.Square, str]],
) -> str:
    """A diagram in SVG. An arrow is its tail, its head and its colour."""
    from chess import pgn, svg  # only now, as the engine must start at once

    arrow = vars(pgn).get("Arrow") or vars(svg)["Arrow"]  # python-chess 2 has moved it
    return svg.board(
        position,
        orientation=viewpoint,
        lastmove=position.peek() if position.move_stack else None,
        fill=dict.fromkeys(squares, "#e68f0066"),
        arrows=[arrow(tail, head, color=color) for tail, head, color in arrows],
        size=360,
    )


def paragraph(*lines: str) -> str:
    return f"<p>{'<br>'.join(map(escape, lines))}</p>"


def table(headings: Iterable[str], rows: Iterable[Iterable[str]], align: str = "left") -> str:
    def row(cells: Iterable[str], name: str = "td") -> str:
        marked_up = (f'<{name} style="text-align: {align}">{escape(cell)}</{name}>' for cell in cells)
        return f"<tr>{''.join(marked_up)}</tr>"

    return f"<table><thead>{row(headings, 'th')}</thead><tbody>{''.join(map(row, rows))}</tbody></table>"
