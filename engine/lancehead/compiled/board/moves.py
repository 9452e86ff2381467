"""A move in 16 bits: origin, target, and four bits for its kind. Castling is written as king takes own rook."""

from lancehead.compiled.board.pieces import KNIGHT
from lancehead.compiled.jit import inline

Move = int

NO_MOVE = 0
MAX_MOVES = 416  # real games reach 218, but a set-up position may have a king and fifteen queens

QUIET = 0
CASTLING = 1 << 12
CAPTURE = 1 << 14
EN_PASSANT = CAPTURE | 1 << 12
PROMOTION = 1 << 15  # with the new piece in bits 12 and 13, and perhaps CAPTURE


@inline
def make_move(origin: int, target: int, kind: int) -> Move:
    return origin | target << 6 | kind


@inline
def origin_of(move: Move) -> int:
    return move & 63


@inline
def target_of(move: Move) -> int:
    return move >> 6 & 63


@inline
def kind_of(move: Move) -> int:
    return move & 0xF000


@inline
def promotion_to(piece_type: int) -> int:
    return PROMOTION | (piece_type - KNIGHT) << 12


@inline
def promoted_type(move: Move) -> int:
    return KNIGHT + (move >> 12 & 3)


@inline
def is_noisy(move: Move) -> bool:
    """Whether the move changes the material: a capture or a promotion."""
    return move & (CAPTURE | PROMOTION) != 0
