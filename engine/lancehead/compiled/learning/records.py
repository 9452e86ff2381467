"""A labelled position in 32 bytes."""

from lancehead.compiled.board.bitboards import Bitboard, bit, contains, rank_squares
from lancehead.compiled.board.make import complete_if_possible
from lancehead.compiled.board.pieces import BLACK, KING, PAWN, ROOK, color_of, make_piece, type_of
from lancehead.compiled.board.position import Position, occupied
from lancehead.compiled.intrinsics import popcount, set_bits, zero
from lancehead.compiled.jit import entry
from lancehead.compiled.memory import I16, U8, U32, Array, Struct, sized

LOSS, DRAWN, WIN = 0, 100, 200  # text files may give results in between
UNSCORED = -(1 << 15)
_CASTLING_ROOK = KING + 1  # stands in for a piece type


class Record(Struct):
    occupied: Bitboard
    pieces: Array[U8] = sized(16)  # four bits for each, from a1 to h8, the low bits first
    game: U32
    score: I16  # for White, or UNSCORED
    result: U8  # for White
    side: U8


@entry
def pack(position: Position, record: Record) -> None:
    """The clocks and en passant are left out, as no evaluation looks at them."""
    zero(record)
    record.occupied, record.side = occupied(position), position.side
    index = 0
    for square in set_bits(record.occupied):
        piece = position.piece_on[square]
        if contains(position.castling_rooks, square):
            piece = make_piece(color_of(piece), _CASTLING_ROOK)
        record.pieces[index >> 1] |= piece << 4 * (index & 1)
        index += 1  # noqa: SIM113 (the dialect has no enumerate)


@entry
def unpack(record: Record, position: Position) -> bool:
    """Safe for any bytes. False if they are no record."""
    zero(position)
    if popcount(record.occupied) > 32 or record.side > BLACK or record.result > WIN:
        return False
    position.side = record.side
    index = 0
    for square in set_bits(record.occupied):
        piece = record.pieces[index >> 1] >> 4 * (index & 1) & 15
        if type_of(piece) == _CASTLING_ROOK and contains(rank_squares(color_of(piece), 0), square):
            piece = make_piece(color_of(piece), ROOK)
            position.castling_rooks |= bit(square)
        if not PAWN <= type_of(piece) <= KING:
            return False
        position.by_type[type_of(piece)] |= bit(square)
        position.by_color[color_of(piece)] |= bit(square)
        index += 1  # noqa: SIM113
    return complete_if_possible(position)
