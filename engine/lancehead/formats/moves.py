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


def move_number(number: int, side: chess.Color) -> str:
    """Returns "12." for White's twelfth move, and "12..." for Black's."""
    return f"{number}{'.' if side == chess.WHITE else '...'}"


def next_move_number(board: chess.Board) -> str:
    """Returns the `move_number` of the move that is to be played."""
    return move_number(board.fullmove_number, board.turn)
