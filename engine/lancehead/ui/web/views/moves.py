"""Positions, moves and lines."""

from collections.abc import Iterable

import chess
from chess.engine import PovScore

from lancehead.coach.lines import Line
from lancehead.coach.scores import centipawns, is_tablebase, score_text, winning_chances
from lancehead.ui.web.views import View


def position_view(board: chess.Board) -> View:
    """The FEN, and the square of a king in check."""
    king = board.king(board.turn)
    return {"fen": board.fen()} | ({"check": chess.square_name(king)} if king is not None and board.is_check() else {})


def push_and_view(board: chess.Board, move: chess.Move) -> View:
    return {"uci": move.uci(), "san": board.san_and_push(move), **position_view(board)}


def moves_view(start: chess.Board, moves: Iterable[chess.Move]) -> list[View]:
    board = start.copy(stack=False)
    return [push_and_view(board, move) for move in moves]


def legal_view(board: chess.Board) -> list[View]:
    """Each legal move with its result, so that the page can show it without waiting."""
    return [push_and_view(board.copy(stack=False), move) | _gestures(board, move) for move in board.legal_moves]


def score_view(score: PovScore) -> View:
    """The score in a few letters, and White's winning chances in per cent."""
    white, text = score.white(), score_text(score)
    if is_tablebase(white):
        text = "TB +" if centipawns(white) > 0 else "TB -"
    return {"score": "Mate" if white.mate() == 0 else text, "chances": round(100 * winning_chances(white), 1)}


def line_view(line: Line) -> View:
    return {**score_view(line.pov_score), "moves": moves_view(line.board, line.moves)}


def _gestures(board: chess.Board, move: chess.Move) -> View:
    """To castle, the king goes onto the rook, or else to his new square if that cannot mean a plain step."""
    if not board.is_castling(move):
        return {}
    rank, is_short = chess.square_rank(move.from_square), board.is_kingside_castling(move)
    rook = move.to_square if board.chess960 else chess.square(7 if is_short else 0, rank)
    king = chess.square(6 if is_short else 2, rank)
    is_plain = chess.square_distance(move.from_square, king) > 1 and not board.piece_at(king)
    return {"targets": [chess.square_name(square) for square in ([rook, king] if is_plain else [rook])]}
