"""What the page needs in order to draw: python-chess's board and pieces, the changes that moves make, and curves."""

import base64
from collections.abc import Iterable, Sequence

import chess
import chess.svg

from lancehead.coach.scores import winning_chances
from lancehead.review.record import Review

_COLORS = {"square light": "#eee3cd", "square dark": "#b5987a"}


def pictures() -> dict[str, str]:
    """By CSS class. As backgrounds they are stored and drawn once, however many diagrams there are."""
    pieces = {piece_class(piece): chess.svg.piece(piece) for piece in map(chess.Piece.from_symbol, chess.svg.PIECES)}
    drawings = {"board": chess.svg.board(coordinates=False, colors=_COLORS), **pieces}
    return {
        name: f"data:image/svg+xml;base64,{base64.b64encode(svg.encode()).decode()}" for name, svg in drawings.items()
    }


def piece_class(piece: chess.Piece) -> str:
    return "bw"[piece.color] + chess.piece_symbol(piece.piece_type)


def pieces(board: chess.Board) -> list[str]:
    """The CSS classes of each, as in "wp e4"."""
    return [f"{piece_class(piece)} {chess.square_name(square)}" for square, piece in board.piece_map().items()]


def steps(start: chess.Board, moves: Iterable[chess.Move]) -> list[str]:
    """Each move as in "e2e4|e2-e4P|b KQkq - 0 1": itself, the squares that change, and the rest of the FEN.

    So the page's script needs none of the rules.
    """
    board, encoded = start.copy(stack=False), []
    for move in moves:
        before = board.copy(stack=False)
        board.push(move)
        changed = (
            (before.occupied ^ board.occupied) | chess.BB_SQUARES[move.from_square] | chess.BB_SQUARES[move.to_square]
        )
        changes = "".join(
            f"{chess.square_name(each)}{board.piece_at(each) or '-'}" for each in chess.SquareSet(changed)
        )
        encoded.append(f"{move.uci()}|{changes}|{board.fen().partition(' ')[2]}")
    return encoded


def chances_curve(review: Review) -> list[float]:
    """White's, in per cent, at the start and after each move."""
    scores = (review.start_score, *(move.score for move in review.moves))
    return [round(100 * winning_chances(score.white()), 1) for score in scores]


def clock_curves(review: Review) -> dict[str, str]:
    """The time that each side has left, as SVG points."""
    most = max((move.clock or 0 for move in review.moves), default=0)
    return {
        chess.COLOR_NAMES[color]: " ".join(
            f"{move.ply},{100 - 100 * move.clock / most:.0f}"
            for move in review.moves_by(color)
            if move.clock is not None
        )
        for color in chess.COLORS
        if most
    }


def points(curve: Sequence[float]) -> str:
    return " ".join(f"{ply},{100 - percent:.0f}" for ply, percent in enumerate(curve))
