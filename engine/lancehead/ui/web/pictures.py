"""The style sheet that draws python-chess's pieces and puts them on squares. Each picture is stored once."""

import base64

import chess
import chess.svg


def piece_class(piece: chess.Piece) -> str:
    """As in "wk"."""
    return "bw"[piece.color] + chess.piece_symbol(piece.piece_type)


def style_sheet() -> str:
    pictures = (
        f".{piece_class(piece)} {{ background-image: url(data:image/svg+xml;base64,{_encoded(piece)}); }}"
        for piece in map(chess.Piece.from_symbol, chess.svg.PIECES)
    )
    squares = (
        f".{name} {{ --file: {chess.square_file(square)}; --rank: {chess.square_rank(square)}; }}"
        for square, name in zip(chess.SQUARES, chess.SQUARE_NAMES, strict=True)
    )
    return "\n".join([*pictures, *squares])


def _encoded(piece: chess.Piece) -> str:
    return base64.b64encode(chess.svg.piece(piece).encode()).decode()
