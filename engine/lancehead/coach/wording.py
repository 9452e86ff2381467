"""Moves and pieces as players write them."""

from collections.abc import Iterable, Sequence

import chess


def line_text(board: chess.Board, moves: Iterable[chess.Move]) -> str:
    """As in 12...Nf6 13.e5. No full stop in it is followed by a space, so it never seems to end a sentence."""
    return board.variation_san(moves).replace(". ", ".")


def move_text(board: chess.Board, move: chess.Move) -> str:
    return f"{board.fullmove_number}{'.' if board.turn else '...'}{board.san(move)}"


def side_name(color: chess.Color) -> str:
    return chess.COLOR_NAMES[color].title()


def piece_text(board: chess.Board, square: chess.Square) -> str:
    """As in "the knight on f6", or "the king"."""
    piece = board.piece_at(square)
    assert piece
    name = f"the {chess.piece_name(piece.piece_type)}"
    is_unique = piece.piece_type >= chess.QUEEN and len(board.pieces(piece.piece_type, piece.color)) == 1
    return name if is_unique else f"{name} on {chess.square_name(square)}"


def listed(words: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(words[:-1]), words[-1])))
