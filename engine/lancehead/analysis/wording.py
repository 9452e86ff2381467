"""Scores and moves as people read them. A score is always White's."""

import chess
import chess.pgn
from chess.engine import PovScore

from lancehead.evaluation.explanation import in_pawns


def score_text(score: PovScore) -> str:
    """As in +0.35 or #-3."""
    white = score.white()
    return f"#{white.mate()}" if white.is_mate() else in_pawns(white.score(mate_score=0))


def move_text(board: chess.Board, move: chess.Move) -> str:
    """As in 12...Nf6."""
    return board.variation_san([move])


def players(game: chess.pgn.Game) -> str:
    white, black = (game.headers.get(side, "").strip("? ") or side for side in ("White", "Black"))
    return f"{white} - {black}"


def counted(number: int, noun: str) -> str:
    plural = f"{noun[:-1]}ies" if noun.endswith("y") else f"{noun}s"
    return f"{number:,} {noun if number == 1 else plural}"
