"""The pair tables as a weights file holds them, and as the engine reads them."""

import base64
import binascii
import zlib
from collections.abc import Iterable, Iterator
from typing import Any

from lancehead.compiled.board.views import PIECES_ON_SQUARES
from lancehead.compiled.evaluation.pairs import NOBODY, PAIR_TABLES, PairTable
from lancehead.errors import InputError
from lancehead.native.allocation import allocate_array

ZERO, MAX_PAIR_WEIGHT = 128, 127
PAIR_COUNT = PAIR_TABLES * PIECES_ON_SQUARES * (PIECES_ON_SQUARES + 1) // 2
_SIZE = 2 * PAIR_COUNT
_PIECE_LENGTH = 1 << 14


def encode(triangles: bytes) -> Iterator[str]:
    """`triangles` has each table's rows from the diagonal on: a middlegame and an endgame byte, counted from ZERO."""
    text = base64.b64encode(zlib.compress(triangles, level=9)).decode()
    return (text[start : start + _PIECE_LENGTH] for start in range(0, len(text), _PIECE_LENGTH))


def decode(pieces: Iterable[str]) -> bytes:
    unpacker = zlib.decompressobj()
    try:
        triangles = unpacker.decompress(base64.b64decode("".join(pieces)), _SIZE + 1)
    except (binascii.Error, zlib.error, ValueError):
        triangles = b""
    if len(triangles) != _SIZE or not unpacker.eof:
        raise InputError("the pair tables are damaged or cut short")
    return triangles


def unfold(triangles: bytes) -> Any:
    """Whole, symmetric tables. This is plain Python, since an engine starts before it has been compiled."""
    tables, stored, side = allocate_array(PairTable, PAIR_TABLES), _packed(triangles), PIECES_ON_SQUARES
    cells, nothing = memoryview(tables).cast("B").cast("I"), _packed(bytes((ZERO, ZERO)) * side)
    for table in range(PAIR_TABLES):
        for piece in range(side):
            diagonal, length = (table * side + piece) * side + piece, side - piece
            row, stored = nothing if piece == NOBODY else stored[:length], stored[length:]
            cells[diagonal : diagonal + length] = cells[diagonal : diagonal + length * side : side] = row
    return tables


def _packed(weights: bytes) -> memoryview:
    """Each middlegame and endgame byte as one `Pair`."""
    halves = bytearray(2 * len(weights))
    halves[::2] = weights
    return memoryview(halves).cast("I")
