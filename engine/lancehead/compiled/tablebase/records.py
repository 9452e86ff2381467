"""What Python has read from the header of a Syzygy WDL file, and the one guarded way to read the rest of it."""

from lancehead.compiled.board.pieces import KING, PAWN
from lancehead.compiled.board.position import Position, pieces
from lancehead.compiled.intrinsics import popcount
from lancehead.compiled.jit import inline
from lancehead.compiled.memory import U8, U16, Array, Pointer, Struct, sized

MAX_PIECES = 7
MAX_CODE_BITS = 32
DAMAGED = -1


class Mapping(Struct):
    content: Pointer[U8]
    size: int


class Numbering(Struct):
    """How a position becomes an index: each group of pieces is one digit of a number in mixed radix."""

    kinds: Array[U8] = sized(MAX_PIECES)  # each kind of piece once, in the order in which they are placed
    kind_count: int
    leaders: int  # how many kinds form the first group: one kind of pawn, or two or three single pieces
    strides: Array[int] = sized(MAX_PIECES)  # the worth of the digit that begins at each kind


class Stream(Struct):
    """One value for each index, compressed. A name that ends in `_at` is an offset into the file."""

    is_constant: bool
    constant: int
    signposts_at: int
    signpost_shift: int  # there is a signpost for each 2 ** signpost_shift values
    block_lengths_at: int
    listed_blocks: int  # the last signpost may point past the real blocks
    blocks_at: int
    block_count: int
    block_shift: int  # a block has 2 ** block_shift bytes
    shortest_code: int
    lowest_codes: Array[int] = sized(MAX_CODE_BITS + 1)  # by length, padded with zeros to MAX_CODE_BITS
    lowest_symbols: Array[U16] = sized(MAX_CODE_BITS + 1)  # what those codes stand for
    pairs_at: int
    symbol_count: int
    symbol_lengths: Pointer[U16]  # how many values each symbol expands to


class Section(Struct):
    numbering: Numbering
    stream: Stream


class Table(Struct):
    """A file has a section for each side to move and, if there are pawns, for each file of the leading pawn."""

    mapping: Mapping
    sections: Pointer[Section]
    sides: int  # 1 if both sides have the same pieces


class Listing(Struct):
    """A table under one of its two material keys."""

    key: int
    swaps_colors: bool
    table: Table


@inline
def material_key_bit(color: int, piece_type: int) -> int:
    """A material key is the sum of this over all pieces but the kings."""
    return 1 << 4 * (5 * color + piece_type - PAWN)


@inline
def material_key(position: Position) -> int:
    key = 0
    for color in range(2):
        for piece_type in range(PAWN, KING):
            key += popcount(pieces(position, color, piece_type)) * material_key_bit(color, piece_type)
    return key


@inline
def read(mapping: Mapping, offset: int, width: int, big_endian: bool = False) -> int:
    """The unsigned number in `width` bytes, or DAMAGED if they lie outside the file."""
    if offset < 0 or offset > mapping.size - width:
        return DAMAGED
    number = 0
    for place in range(width):
        number |= mapping.content[offset + place] << 8 * (width - 1 - place if big_endian else place)
    return number
