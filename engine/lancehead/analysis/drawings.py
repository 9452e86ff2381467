"""The report's pictures, in SVG: a board with two arrows, and the graph of a game."""

import math

import chess
import chess.svg
from chess.engine import PovScore

from lancehead.analysis.markup import Markup, tag
from lancehead.analysis.review import Fault, Review
from lancehead.analysis.wording import move_text, score_text

_SQUARE = 45  # the size of python-chess's pieces
_GRID_PAWNS = (3, 1, 0, -1, -3)
_HALF_HEIGHT_CENTIPAWNS = 250
_MOST_TICKS = 8


def shared_shapes() -> Markup:
    """Once in a page, for every diagram to use."""
    dark = (square for square in chess.SQUARES if chess.BB_SQUARES[square] & chess.BB_DARK_SQUARES)
    outline = "".join("M{} {}h{size}v{size}h-{size}z".format(*_corner(s, chess.WHITE), size=_SQUARE) for s in dark)
    light = tag("rect", width=8 * _SQUARE, height=8 * _SQUARE, fill="#eee3cd")
    squares = tag("g", light, tag("path", d=outline, fill="#b5987a"), id="squares")
    return tag("svg", tag("defs", squares, *map(Markup, chess.svg.PIECES.values())), class_="shapes")


def diagram(fault: Fault) -> Markup:
    """Seen from the side of the player who erred."""
    board, side = fault.board, fault.board.turn
    shapes = [tag("use", href="#squares")]
    for square, piece in board.piece_map().items():
        x, y = _corner(square, side)
        shape = f"#{chess.COLOR_NAMES[piece.color]}-{chess.piece_name(piece.piece_type)}"
        shapes.append(tag("use", href=shape, x=x, y=y))
    for index in range(8):
        x, y = _corner(chess.square(index, index), side)
        shapes.append(tag("text", chess.FILE_NAMES[index], x=x + _SQUARE // 2, y=8 * _SQUARE + 14))
        shapes.append(tag("text", chess.RANK_NAMES[index], x=-9, y=y + _SQUARE // 2 + 4))
    shapes += [_arrow(fault.played.moves[0], side, "played"), _arrow(fault.better.moves[0], side, "better")]
    box = f"-18 0 {8 * _SQUARE + 18} {8 * _SQUARE + 18}"
    return tag("svg", *shapes, viewBox=box, class_="board", role="img", aria_label=f"The position {board.fen()}")


def _corner(square: chess.Square, side: chess.Color) -> tuple[int, int]:
    file, rank = chess.square_file(square), chess.square_rank(square)
    return _SQUARE * (file if side else 7 - file), _SQUARE * (7 - rank if side else rank)


def _arrow(move: chess.Move, side: chess.Color, kind: str) -> Markup:
    (x, y), (to_x, to_y) = _corner(move.from_square, side), _corner(move.to_square, side)
    tip, angle = round(math.hypot(to_x - x, to_y - y)), math.degrees(math.atan2(to_y - y, to_x - x))
    neck = tip - 20
    place = f"translate({x + _SQUARE / 2} {y + _SQUARE / 2}) rotate({angle:.1f})"
    return tag("path", d=f"M8 -4H{neck}V-12L{tip} 0L{neck} 12V4H8z", transform=place, class_=kind)


def graph(review: Review, anchor: str) -> Markup:
    """Placed in percentages, so that it fits any width while its text and dots keep their size."""
    plies = max(len(review.scores) - 1, 1)
    points = [(round(100 * ply / plies, 2), _height(score)) for ply, score in enumerate(review.scores)]
    curve = " ".join(f"{x},{y}" for x, y in points)
    area = tag("polygon", points=f"0,100 {curve} 100,100", class_="white")
    line = tag("polyline", points=curve, class_="curve")
    shapes = [tag("rect", width="100%", height="100%", class_="black")]
    shapes.append(tag("svg", area, line, viewBox="0 0 100 100", preserveAspectRatio="none"))
    for pawns in _GRID_PAWNS:
        level = f"{_level(100 * pawns)}%"
        shapes.append(tag("line", x2="100%", y1=level, y2=level, class_="grid" if pawns else "zero"))
        shapes.append(tag("text", f"{pawns:+}" if pawns else "0", x=-6, y=level, dy=4, text_anchor="end"))
    shapes += _moves(review, plies)
    for index, fault in review.faults.items():
        x, y = points[index + 1]
        name = f"{move_text(fault.board, fault.played.moves[0])}{fault.severity.symbol}"
        title = tag("title", f"{name} {score_text(fault.played.score)}")
        dot = tag("circle", title, cx=f"{x}%", cy=f"{y}%", r=6, class_=fault.severity.name)
        shapes.append(tag("a", dot, href=f"#{anchor}-{index + 1}"))
    return tag("div", tag("svg", *shapes, aria_label="The evaluation through the game"), class_="graph")


def _moves(review: Review, plies: int) -> list[Markup]:
    """Move numbers along the bottom, and a strip for each move that names it when pointed at."""
    board, shapes = review.game.board(), []
    step = 5 * math.ceil(plies / 2 / 5 / _MOST_TICKS) if plies > 2 * _MOST_TICKS else 1
    for ply, move in enumerate(review.game.mainline_moves(), start=1):
        if board.turn == chess.WHITE and board.fullmove_number % step == 0:
            x = f"{100 * ply / plies:.2f}%"
            shapes.append(tag("text", str(board.fullmove_number), x=x, y="100%", dy=16, text_anchor="middle"))
        title = tag("title", f"{move_text(board, move)} {score_text(review.scores[ply])}")
        left, width = f"{100 * (ply - 1) / plies:.2f}%", f"{100 / plies:.2f}%"
        shapes.append(tag("rect", title, x=left, width=width, height="100%", class_="strip"))
        board.push(move)
    return shapes


def _height(score: PovScore) -> float:
    return _level(score.white().score(mate_score=100_000))


def _level(centipawns: int) -> float:
    """From 0 at the top to 100. Large scores are squeezed, so that small ones can be seen."""
    return round(50 - 50 * centipawns / (abs(centipawns) + _HALF_HEIGHT_CENTIPAWNS), 2)
