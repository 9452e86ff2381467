"""Reads and checks the header of a Syzygy file, WDL or DTZ.

A file is a magic number, flags, every section's numbering, every section's code, DTZ's value maps, every section's
signposts, every section's block lengths, every section's blocks, and a checksum. Nothing says where a part begins:
that follows from the sizes of those before it.
"""

from itertools import groupby
from math import comb
from typing import BinaryIO

import chess

from lancehead.compiled.board.pieces import BLACK, KING, PAWN, WHITE, make_piece, type_of
from lancehead.compiled.tablebase.placements import PAWN_SQUARES, PIECE_PLACEMENTS, pawn_placements
from lancehead.compiled.tablebase.records import MAX_CODE_BITS, Numbering, Section, Stream
from lancehead.compiled.tablebase.stream import BLOCK_LENGTH_BYTES, PAIR_BYTES, SIGNPOST_BYTES
from lancehead.errors import InputError

WDL, DTZ = ".rtbw", ".rtbz"
MAGIC = {WDL: b"\x71\xe8\x23\x5d", DTZ: b"\xd7\x66\x0c\xa5"}
_CHECKSUM_BYTES, _BLOCK_ALIGNMENT = 16, 64
_HAS_MAPS, _WIDE_MAPS, _CONSTANT = 2, 16, 128  # a section's flags
_MAPS = 4  # one for each result but the draw
_MOST_SYMBOLS, _LARGEST_BLOCK_SHIFT, _LARGEST_SIGNPOST_SHIFT = 4096, 16, 26


def pieces_named(name: str) -> list[int]:
    """The pieces of a name such as KRvKP, sorted."""
    sides = zip((WHITE, BLACK), name.lower().split("v"), strict=True)
    return sorted(make_piece(color, chess.PIECE_SYMBOLS.index(letter)) for color, side in sides for letter in side)


class Header:
    """Raises InputError with the cause if the file is not the whole table that its name and suffix promise."""

    def __init__(self, file: BinaryIO, size: int, name: str, suffix: str) -> None:
        self._file, self._size, self._offset = file, size, len(MAGIC[suffix])
        if size == 0:
            raise InputError("it is empty")
        if not MAGIC[suffix].startswith(file.read(self._offset)):
            raise InputError(f"it is not a Syzygy {'WDL' if suffix == WDL else 'DTZ'} table")

        self._pieces = pieces_named(name)
        self._pawn_kinds = len({piece for piece in self._pieces if type_of(piece) == PAWN})
        self.sides = 2 if suffix == WDL and len(set(name.split("v"))) == 2 else 1
        self.sections: list[Section] = []
        self._value_counts: list[int] = []

        flags = self._number(1)
        if bool(flags & 2) != bool(self._pawn_kinds) or (suffix == WDL and 1 + (flags & 1) != self.sides):
            raise InputError("it does not hold the ending that its name says")
        for pawn_file in range(4 if self._pawn_kinds else 1):
            self._read_numberings(pawn_file)
        _require(len({section.numbering.kinds[0] for section in self.sections}) == 1 or not self._pawn_kinds)
        self._align(2)
        section_flags = [self._read_code(section.stream) for section in self.sections]
        if suffix == DTZ:
            self._skip_maps(section_flags)
        self._locate_data()

    def _read_numberings(self, pawn_file: int) -> None:
        """Each byte has White to move in its low half, and Black to move in its high half."""
        places = [self._number(1) for _ in range(max(1, self._pawn_kinds))]
        codes = [self._number(1) for _ in self._pieces]
        for shift in range(0, 4 * self.sides, 4):
            pieces = [make_piece(code >> shift + 3 & 1, code >> shift & 7) for code in codes]
            if sorted(pieces) != self._pieces:
                raise InputError("it does not hold the ending that its name says")
            section = Section()
            own_places = [place >> shift & 15 for place in places]
            self._value_counts.append(self._number_positions(section.numbering, pieces, own_places, pawn_file))
            self.sections.append(section)

    def _number_positions(self, numbering: Numbering, pieces: list[int], places: list[int], pawn_file: int) -> int:
        """`places` says where the digits of the first group and of the other side's pawns go among the rest."""
        kinds, counts = zip(*((kind, len(list(run))) for kind, run in groupby(pieces)), strict=True)
        _require(len(set(kinds)) == len(kinds))
        if self._pawn_kinds:
            _require(all(type_of(kind) == PAWN for kind in kinds[: self._pawn_kinds]))
            leaders, radices = 1, {0: pawn_placements(counts[0], pawn_file)}
        else:
            leaders = min(counts.count(1), 3)
            _require(max(counts[:leaders]) == 1 and (leaders == 3 or type_of(kinds[0]) == type_of(kinds[1]) == KING))
            radices = {0: PIECE_PLACEMENTS[leaders]}
        for kind in range(leaders, len(kinds)):
            squares = PAWN_SQUARES if type_of(kinds[kind]) == PAWN else 64
            radices[kind] = comb(squares - sum(counts[:kind]), counts[kind])

        _require(len(set(places)) == len(places) and max(places) < len(radices))
        digits = list(radices)[len(places) :]
        for place, kind in sorted(zip(places, radices, strict=False)):
            digits.insert(place, kind)
        stride = 1
        for kind in digits:
            numbering.strides[kind] = stride
            stride *= radices[kind]
        for kind, piece in enumerate(kinds):
            numbering.kinds[kind] = piece
        numbering.kind_count, numbering.leaders = len(kinds), leaders
        return stride

    def _read_code(self, stream: Stream) -> int:
        flags = self._number(1)
        if flags & _CONSTANT:
            stream.is_constant, stream.constant = True, self._number(1)
            return flags
        stream.block_shift, stream.signpost_shift, spare_blocks = self._number(1), self._number(1), self._number(1)
        _require(stream.block_shift <= _LARGEST_BLOCK_SHIFT and 0 < stream.signpost_shift <= _LARGEST_SIGNPOST_SHIFT)
        stream.block_count = self._number(4)
        stream.listed_blocks = stream.block_count + spare_blocks

        longest, shortest = self._number(1), self._number(1)
        _require(0 < shortest <= longest <= MAX_CODE_BITS)
        stream.shortest_code = shortest
        for length in range(shortest, longest + 1):
            stream.lowest_symbols[length] = self._number(2)
        code = 0  # the longest codes start from 0, and each shorter length starts where they end
        for length in range(longest - 1, shortest - 1, -1):
            code = (code + stream.lowest_symbols[length] - stream.lowest_symbols[length + 1]) // 2
            _require(0 <= code <= 1 << length)
            stream.lowest_codes[length] = code << MAX_CODE_BITS - length

        stream.symbol_count = self._number(2)
        _require(0 < stream.symbol_count <= _MOST_SYMBOLS)
        stream.pairs_at = self._skip(PAIR_BYTES * stream.symbol_count)
        self._align(2)
        return flags

    def _skip_maps(self, section_flags: list[int]) -> None:
        for flags in section_flags:
            if flags & _HAS_MAPS:
                width = 2 if flags & _WIDE_MAPS else 1
                self._align(width)
                for _ in range(_MAPS):
                    self._skip(width * self._number(width))
        self._align(2)

    def _locate_data(self) -> None:
        streams = [section.stream for section in self.sections]
        for stream, values in zip(streams, self._value_counts, strict=True):
            signposts = 0 if stream.is_constant else -(-values >> stream.signpost_shift)
            stream.signposts_at = self._skip(SIGNPOST_BYTES * signposts)
        for stream in streams:
            stream.block_lengths_at = self._skip(BLOCK_LENGTH_BYTES * stream.listed_blocks)
        for stream in streams:
            self._align(_BLOCK_ALIGNMENT)
            stream.blocks_at = self._skip(stream.block_count << stream.block_shift)
        self._align(_BLOCK_ALIGNMENT)
        if (expected := self._offset + _CHECKSUM_BYTES) > self._size:
            raise InputError(f"it is truncated: it has {self._size:,} of {expected:,} bytes")
        if self._size % _BLOCK_ALIGNMENT != _CHECKSUM_BYTES:
            raise InputError(f"it is damaged: it has {self._size:,} bytes instead of {expected:,}")

    def _number(self, width: int) -> int:
        self._file.seek(self._skip(width))
        if len(content := self._file.read(width)) < width:
            raise InputError("it is truncated")
        return int.from_bytes(content, "little")

    def _skip(self, count: int) -> int:
        """Returns where the skipped bytes begin."""
        self._offset += count
        return self._offset - count

    def _align(self, multiple: int) -> None:
        self._offset += -self._offset % multiple


def _require(is_sound: bool) -> None:
    if not is_sound:
        raise InputError("its header is damaged")
