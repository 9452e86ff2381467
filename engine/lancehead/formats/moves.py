"""A move as files and command lines write it."""

import chess


def find_move(board: chess.Board, text: str) -> chess.Move | None:
    """The legal move that SAN or UCI names, but never a null move. Raises `chess.AmbiguousMoveError`."""
    for parse in (board.parse_san, board.parse_uci):
        try:
            if move := parse(text):
                return move
        except chess.AmbiguousMoveError:
            raise
        except ValueError:
            continue
    return None
