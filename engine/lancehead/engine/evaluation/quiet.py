"""Tells the positions in which a static evaluation means something."""

import chess


def is_quiet(board: chess.Board, move: chess.Move) -> bool:
    """Whether the position is one that a search would evaluate, given the move that was best in it."""
    return not (board.is_check() or board.is_capture(move) or move.promotion)
