"""Records packed tightly: a page holds a run from one game, each record as the squares that differ from the last.

A record is a byte for its number of changes, with the side to move in the top bit; its score in two bytes; and the
changes. A change is a square's number if it is now empty, or else 64 more than that and a byte for the piece.
"""

from lancehead.compiled.board.bitboards import Bitboard, bit
from lancehead.compiled.intrinsics import local, popcount, set_bits, zero
from lancehead.compiled.jit import entry, inline
from lancehead.compiled.learning.records import Record
from lancehead.compiled.memory import U8, U16, U32, Array, Struct, sized

_ROOM = 1008  # which makes a page 1,024 bytes
_LONGEST = 3 + 32 + 2 * 32 + 1  # a record, and the byte after it that the reader looks at
_FILLED = 64


class Page(Struct):
    first: int  # how many records come before it in the file
    game: U32
    count: U16
    result: U16
    data: Array[U8] = sized(_ROOM)


class _Board(Struct):
    occupied: Bitboard
    codes: Array[U8] = sized(64)  # as in a record


@entry
def pack_pages(records: Array[Record], count: int, first: int, pages: Array[Page]) -> int:
    """Fills zeroed pages, and returns how many."""
    board, used, length = local(_Board), 0, 0
    for index in range(count):
        record = records[index]
        if index == 0 or record.game != records[index - 1].game or length + _LONGEST > _ROOM:
            pages[used].first, pages[used].game, pages[used].result = first + index, record.game, record.result
            used, length = used + 1, 0
            zero(board)
        length = _write_record(record, board, pages[used - 1].data, length)
        pages[used - 1].count += 1
    return used


@inline
def _write_record(record: Record, board: _Board, data: Array[U8], start: int) -> int:
    """Brings the board up to date, and returns where the record ends."""
    length, changes = start + 3, popcount(board.occupied & ~record.occupied)
    for square in set_bits(board.occupied & ~record.occupied):
        data[length], board.codes[square] = square, 0
        length += 1
    for square in set_bits(record.occupied):
        index = popcount(record.occupied & ~(-1 << square))
        code = record.pieces[index >> 1] >> 4 * (index & 1) & 15
        if code != board.codes[square]:
            data[length], data[length + 1], board.codes[square] = _FILLED + square, code, code
            length, changes = length + 2, changes + 1
    data[start], data[start + 1], data[start + 2] = changes | record.side << 7, record.score, record.score >> 8
    board.occupied = record.occupied
    return length


@entry
def unpack_pages(pages: Array[Page], count: int, records: Array[Record]) -> int:
    """Fills zeroed records. Safe for any bytes: it returns how many pages it has done, fewer if one is damaged."""
    board, done = local(_Board), 0
    for index in range(count):
        page, length = pages[index], 0
        board.occupied = 0
        for _ in range(page.count):
            length = _read_record(page.data, length, board, records[done])
            if length < 0:
                return index
            records[done].game, records[done].result = page.game, page.result
            done += 1
        if page.count == 0:
            return index
    return count


@inline
def _read_record(data: Array[U8], start: int, board: _Board, record: Record) -> int:
    """Returns where the record ends, or -1 if it is none."""
    if start + _LONGEST > _ROOM:
        return -1
    length = start + 3
    for _ in range(data[start] & 127):
        if length + 2 > _ROOM:
            return -1
        square, is_filled = data[length] & 63, data[length] // _FILLED & 1
        board.occupied = board.occupied & ~bit(square) | is_filled << square
        board.codes[square] = data[length + 1] & 15
        length += 1 + is_filled
    if popcount(board.occupied) > 32:
        return -1
    record.occupied, record.side = board.occupied, data[start] >> 7
    record.score, index = data[start + 1] | data[start + 2] << 8, 0
    for square in set_bits(board.occupied):
        record.pieces[index >> 1] |= board.codes[square] << 4 * (index & 1)
        index += 1  # noqa: SIM113 (the dialect has no enumerate)
    return length
