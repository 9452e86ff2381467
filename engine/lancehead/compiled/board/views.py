"""The board as one side sees it: its own pieces are White's, and its king is on files e to h.

Tables that are indexed so serve both colours and both wings. Sums over the pieces are kept with the position that they
were last made for, and brought up to date only when needed: consecutive positions of a search differ in few pieces.
"""

from lancehead.compiled.board.bitboards import Bitboard, file_of
from lancehead.compiled.board.pieces import KING, PAWN, WHITE, make_piece
from lancehead.compiled.board.position import Position
from lancehead.compiled.jit import inline

PIECES_ON_SQUARES = 12 * 64


@inline
def orientation(color: int, king: int) -> int:
    """XOR a square with this to see it from `color`'s side."""
    return 56 * color | (7 if file_of(king) < 4 else 0)


@inline
def piece_on_square(position: Position, square: int, color: int, turn: int) -> int:
    """Numbers the piece and its square as `color` sees them, given its `orientation`."""
    return 64 * (position.piece_on[square] - make_piece(WHITE, PAWN)) + square ^ (64 * color | turn)


@inline
def changed_squares(before: Position, after: Position) -> Bitboard:
    """Where a piece has left, arrived or been replaced."""
    changed = before.by_color[WHITE] ^ after.by_color[WHITE]
    for piece_type in range(PAWN, KING + 1):
        changed |= before.by_type[piece_type] ^ after.by_type[piece_type]
    return changed
