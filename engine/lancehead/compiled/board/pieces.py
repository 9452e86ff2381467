"""Colours and pieces. Piece types have python-chess's numbers; colours do not."""

from lancehead.compiled.jit import inline

WHITE, BLACK = 0, 1
PAWN, KNIGHT, BISHOP, ROOK, QUEEN, KING = 1, 2, 3, 4, 5, 6
EMPTY = 0  # both a piece and a piece type
PIECE_TYPES = 7
PIECES = 2 * PIECE_TYPES


@inline
def other(color: int) -> int:
    return color ^ 1


@inline
def make_piece(color: int, piece_type: int) -> int:
    return 2 * piece_type + color


@inline
def type_of(piece: int) -> int:
    return piece >> 1


@inline
def color_of(piece: int) -> int:
    return piece & 1
