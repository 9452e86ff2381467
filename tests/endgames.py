"""Seeded endgame positions, and stand-ins for Syzygy files that are too large to keep."""

import random
import struct
from itertools import combinations_with_replacement, groupby
from math import comb

import chess
import chess.syzygy

from lancehead.engine.probes.tablebases import TablebaseSet


def opened(folder):
    tables = TablebaseSet()
    assert tables.open(str(folder), patience=None) == []
    return tables


def random_endgame(rng, name):
    """A legal position with the pieces of a name such as KRvKP, for either colour. En passant is made common."""
    while True:
        board, first = chess.Board(None), rng.random() < 0.5
        board.turn = rng.random() < 0.5
        sides = zip((first, not first), name.lower().split("v"), strict=True)
        pieces = [chess.Piece(chess.PIECE_SYMBOLS.index(letter), color) for color, side in sides for letter in side]
        board.set_piece_map(dict(zip(rng.sample(chess.SQUARES, len(pieces)), pieces, strict=True)))
        if all("P" in side for side in name.split("v")) and rng.random() < 0.3:
            _set_up_en_passant(rng, board)
        if board.is_valid() and board.occupied.bit_count() == len(pieces):
            return board


def _set_up_en_passant(rng, board):
    rank, left = (4 if board.turn else 3), rng.randrange(7)
    files = rng.sample([left, left + 1], 2)
    for color in chess.COLORS:
        board.remove_piece_at(board.pieces(chess.PAWN, color).pop())
    for color, file in zip((board.turn, not board.turn), files, strict=True):
        board.set_piece_at(chess.square(file, rank), chess.Piece(chess.PAWN, color))
    board.ep_square = chess.square(files[1], 5 if board.turn else 2)


def all_table_names():
    sides = ["K" + "".join(side) for count in range(6) for side in combinations_with_replacement("QRBNP", count)]
    names = (f"{first}v{second}" for first in sides for second in sides if 2 < len(first + second) <= 7)
    return sorted({chess.syzygy.normalize_tablename(name) for name in names})


def write_drawn_table(path, size=1 << 30):
    """A sound file, WDL or DTZ, in which every position has the same value. A hole pads it to `size`."""
    start, sections = _start_of_table(path, random.Random(0))
    with path.open("wb") as file:
        file.write(start + bytes([128, 2]) * len(sections))
        file.truncate(size + 16)


def write_random_table(path, rng):
    """A WDL file in which each index finds a random value, because all its signposts point into a few random blocks."""
    start, sections = _start_of_table(path, rng)
    blocks, signpost_shift = 64, 22
    content = start
    for _ in sections:
        pairs = [(value, 0xFFF) for value in rng.sample(range(5), 4)]
        for level in range(8):  # the last four symbols have 256 values each, and two-bit codes
            pairs += [(4 * level + left, 4 * level + (left + rng.randint(1, 3)) % 4) for left in range(4)]
        content += struct.pack("<BBBBIBBHH", 0, 6, signpost_shift, 0, blocks + 64, 2, 2, len(pairs) - 4, len(pairs))
        content += b"".join((left | right << 12).to_bytes(3, "little") for left, right in pairs)
    for values in sections:
        for _ in range(-(-values >> signpost_shift)):
            content += struct.pack("<IH", 32 + rng.randrange(blocks - 1), rng.getrandbits(16))
    content += b"\xff\xff" * (blocks + 64) * len(sections)
    content += bytes(-len(content) % 64) + rng.randbytes(64 * (blocks + 64) * len(sections) + 16)
    path.write_bytes(content)


def _start_of_table(path, rng):
    """The header up to the codes, with a random order of groups, and the number of values in each section."""
    white, black = path.stem.lower().split("v")
    codes = [chess.PIECE_SYMBOLS.index(letter) + color for color, side in ((0, white), (8, black)) for letter in side]
    groups = [list(group) for _, group in groupby(codes)]
    pawns = sorted((group for group in groups if group[0] & 7 == chess.PAWN), key=len)
    singles = [group for group in groups if len(group) == 1]
    leaders = pawns or singles[:3]
    rest = [group for group in groups if group not in leaders]
    is_split = white != black
    is_wdl = path.suffix == ".rtbw"

    content = bytearray(b"\x71\xe8\x23\x5d" if is_wdl else b"\xd7\x66\x0c\xa5")
    content.append(len(codes) << 4 | 2 * bool(pawns) | is_split)
    sections = []
    for file in range(4 if pawns else 1):
        rng.shuffle(rest)
        digits = max(1, len(pawns))
        content += bytes(17 * place for place in rng.sample(range(digits + len(rest)), digits))
        content += bytes(17 * code for group in leaders + rest for code in group)
        if pawns:
            values = sum(comb(47 - 12 * file - 2 * rank, len(pawns[0]) - 1) for rank in range(6))
            values *= comb(48 - len(pawns[0]), len(pawns[1])) if len(pawns) == 2 else 1
        else:
            values = 31332 if len(leaders) == 3 else 462
        free = 64 - sum(map(len, leaders))
        for group in rest:
            values, free = values * comb(free, len(group)), free - len(group)
        sections += [values] * (2 if is_split and is_wdl else 1)
    return content + bytes(len(content) % 2), sections
