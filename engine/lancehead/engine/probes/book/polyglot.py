"""The Polyglot format: 16-byte entries of position key, move and weight, sorted by key, with no header."""

import itertools
import os
import struct
from collections.abc import Iterator
from typing import BinaryIO, NamedTuple

import chess
import chess.polyglot

from lancehead.formats.fen import has_en_passant

ENTRY = struct.Struct(">QHH4x")  # the last four bytes hold some programs' learning, which is ignored
MAX_WEIGHT = 0xFFFF
MAX_MOVES = 256  # more than any position has
_SAMPLE_SIZE = 128
_NEGLIGIBLE_CHANCE = 1e-9


class Entry(NamedTuple):
    key: int
    move: int
    weight: int


def position_keys(board: chess.Board) -> Iterator[int]:
    """The position's key, and then any others under which a book may hold it.

    A key counts an en passant capture even if it is illegal, and many programs leave such a square out of their FENs.
    """
    yield chess.polyglot.zobrist_hash(board)
    if not board.has_legal_en_passant():
        twin = board.copy(stack=False)
        for square in chess.SquareSet(chess.BB_RANK_6 if board.turn else chess.BB_RANK_3):
            twin.ep_square = square
            if has_en_passant(twin) and not twin.has_legal_en_passant():
                yield chess.polyglot.zobrist_hash(twin)


def encode_move(board: chess.Board, move: chess.Move) -> int:
    """Pack a move into 15 bits. Castling, in either notation, is stored as the king taking its own rook."""
    target = move.to_square
    if board.is_castling(move) and board.color_at(target) != board.turn:
        target = chess.square(7 if board.is_kingside_castling(move) else 0, chess.square_rank(target))
    return _pack(move.from_square, target, move.promotion)


def moves_by_code(board: chess.Board) -> dict[int, chess.Move]:
    """The legal moves, under every code that a book may give them."""
    moves = {encode_move(board, move): move for move in board.legal_moves}
    for move in board.generate_castling_moves():
        # Some books store where the king lands. In Chess960 that can also be a plain king move, which keeps the code.
        landing = chess.square(6 if board.is_kingside_castling(move) else 2, chess.square_rank(move.from_square))
        moves.setdefault(_pack(move.from_square, landing), move)
    return moves


def _pack(origin: chess.Square, target: chess.Square, promotion: chess.PieceType | None = None) -> int:
    return (promotion - 1 if promotion else 0) << 12 | origin << 6 | target


class BookFile:
    """The entries of an open file. It is read, not mapped: a mapped file that shrinks would kill the process."""

    def __init__(self, stream: BinaryIO) -> None:
        self._stream = stream
        self._size = stream.seek(0, os.SEEK_END)
        self._count = self._size // ENTRY.size

    def find(self, key: int) -> list[Entry]:
        low, high = 0, self._count
        while low < high:
            middle = (low + high) // 2
            if self._entry(middle).key < key:
                low = middle + 1
            else:
                high = middle
        following = map(self._entry, range(low, min(low + MAX_MOVES, self._count)))
        return list(itertools.takewhile(lambda entry: entry.key == key, following))

    def fault(self) -> str | None:
        """Why this is no usable book, judged from a sample so that any size is quick."""
        if self._size == 0:
            return "the file is empty"
        if self._count == 0:
            return "it is too short to be a Polyglot book"
        indices = sorted({(self._count - 1) * step // _SAMPLE_SIZE for step in range(_SAMPLE_SIZE + 1)})
        sample = [self._entry(index) for index in indices]
        keys = [entry.key for entry in sample]
        played = [entry.move for entry in sample if entry.key and entry.move]  # key 0 holds notes, move 0 is deleted
        if not played or sum(map(_is_chess_move, played)) < len(played) / 2:  # a few bad moves spoil no book
            return "it is not a Polyglot book"
        if keys != sorted(keys):
            return "its entries are out of order, so it is damaged or not a Polyglot book"
        if self._size % ENTRY.size:
            return "it is truncated: its last entry is incomplete"
        # Keys are spread evenly, so those of a whole book reach nearly to the end of their range.
        positions = max(len(set(keys)), self._count // MAX_MOVES)
        if (keys[-1] / 2**64) ** positions < _NEGLIGIBLE_CHANCE:
            return f"it is truncated: only about {keys[-1] * 100 >> 64}% of the book is there"
        return None

    def _entry(self, index: int) -> Entry:
        self._stream.seek(index * ENTRY.size)
        if len(data := self._stream.read(ENTRY.size)) < ENTRY.size:
            raise EOFError("it was truncated while being read")
        return Entry(*ENTRY.unpack(data))


def _is_chess_move(code: int) -> bool:
    """Whether a queen or a knight could make this move, and a promotion is to a real piece."""
    promotion, origin, target = code >> 12, code >> 6 & 63, code & 63
    reach = chess.ray(origin, target) | chess.BB_KNIGHT_ATTACKS[origin]
    return promotion < chess.QUEEN and bool(reach & chess.BB_SQUARES[target])
