"""Random numbers whose exclusive-or names a position, and can be updated as pieces move."""

import hashlib

from lancehead.compiled.board.bitboards import Bitboard
from lancehead.compiled.board.pieces import PIECES
from lancehead.compiled.intrinsics import set_bits
from lancehead.compiled.jit import inline
from lancehead.compiled.memory import Array, table


def _key(name: str) -> int:
    """The same on every machine and Python version, so that node counts are too."""
    return int.from_bytes(hashlib.blake2b(name.encode(), digest_size=8).digest(), signed=True)


BLACK_TO_MOVE_KEY = _key("black to move")
PIECE_KEYS: Array[Array[int]] = table(int, lambda: [[_key(f"{p} on {s}") for s in range(64)] for p in range(PIECES)])
_RIGHT_KEYS: Array[int] = table(int, lambda: [_key(f"right on {square}") for square in range(64)])


@inline
def rights_key(squares: Bitboard) -> int:
    """The key of some castling rooks or an en passant square, which never share a rank."""
    key = 0
    for square in set_bits(squares):
        key ^= _RIGHT_KEYS[square]
    return key
