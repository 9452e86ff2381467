"""A move as files and command lines write it."""

import chess

from lancehead.errors import InputError


def parse_move(board: chess.Board, text: str) -> chess.Move:
    """Returns the legal move that SAN or UCI names, which is never a null move."""
    for parse in (board.parse_san, board.parse_uci):
        try:
            if move := parse(text):
                return move
        except chess.AmbiguousMoveError:
            raise InputError(f"the move {text!r} is ambiguous in {board.fen()}") from None
        except ValueError:
            continue
    raise InputError(f"{text[:40]!r} is not a legal move in {board.fen()}")


def move_number(number: int, side: chess.Color) -> str:
    """Returns "12." for White's twelfth move, and "12..." for Black's."""
    return f"{number}{'.' if side == chess.WHITE else '...'}"


def next_move_number(board: chess.Board) -> str:
    """Returns the `move_number` of the move that is to be played."""
    return move_number(board.fullmove_number, board.turn)
