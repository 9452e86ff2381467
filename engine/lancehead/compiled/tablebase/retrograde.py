"""Solves king and queen, rook or pawn against king, by working backwards from the mates.

The strong side is White. A table has one byte for each position: the plies to mate plus one, or 0 if it is drawn or
illegal. The three tables lie side by side in one array.
"""

from lancehead.compiled.board.attacks import KING_ATTACKS, PAWN_ATTACKS, piece_attacks
from lancehead.compiled.board.bitboards import Bitboard, bit, contains, file_of, rank_of
from lancehead.compiled.board.pieces import BLACK, PAWN, QUEEN, ROOK, WHITE
from lancehead.compiled.intrinsics import set_bits
from lancehead.compiled.jit import compiled, entry, inline
from lancehead.compiled.memory import U8, Array

ENDINGS = (QUEEN, ROOK, PAWN)  # in the order of solving: a pawn becomes one of the others
_KING_SQUARES = 32  # the board is mirrored to keep the white king on the queenside
TABLE_SIZE = 2 * _KING_SQUARES * 64 * 64
_LONGEST_MATE = 64  # in plies; the longest turns out to be 56


@inline
def table_start(piece_type: int) -> int:
    return TABLE_SIZE * (2 if piece_type == PAWN else QUEEN - piece_type)


@inline
def cell(piece_type: int, side: int, king: int, piece: int, lone_king: int) -> int:
    mirror = 7 if file_of(king) > 3 else 0
    king_index = 4 * rank_of(king) + file_of(king ^ mirror)
    kings = (side * _KING_SQUARES + king_index) * 64 + (lone_king ^ mirror)
    return table_start(piece_type) + kings * 64 + (piece ^ mirror)


@entry
def solve(tables: Array[U8], piece_type: int) -> None:
    """Fill in one zeroed table. Each round finds the positions that are one ply further from mate."""
    for value in range(1, _LONGEST_MATE):
        for king_index in range(_KING_SQUARES):
            king = 8 * (king_index // 4) + king_index % 4
            for lone_king in set_bits(~(KING_ATTACKS[king] | bit(king))):
                for piece in set_bits(~(bit(king) | bit(lone_king))):
                    if piece_type != PAWN or rank_of(piece) > 0:
                        _visit(tables, piece_type, value, king, piece, lone_king)


@inline
def _visit(tables: Array[U8], piece_type: int, value: int, king: int, piece: int, lone_king: int) -> None:
    if piece_type == PAWN and rank_of(piece) == 7:  # the pawn has just promoted; a bishop or a knight would only draw
        as_queen = tables[cell(QUEEN, BLACK, king, piece, lone_king)]
        as_rook = tables[cell(ROOK, BLACK, king, piece, lone_king)]
        if as_queen == value or as_rook == value:
            _mark_win(tables, PAWN, value + 1, king, piece - 8, lone_king)
    elif value % 2 == 0:
        if tables[cell(piece_type, WHITE, king, piece, lone_king)] == value:
            for origin in set_bits(KING_ATTACKS[lone_king] & ~(KING_ATTACKS[king] | bit(piece))):
                _mark_if_lost(tables, piece_type, value + 1, king, piece, origin)
    else:
        if value == 1 and contains(_attacks(piece_type, king, piece), lone_king):
            _mark_if_lost(tables, piece_type, value, king, piece, lone_king)
        if tables[cell(piece_type, BLACK, king, piece, lone_king)] == value:
            _take_back_moves(tables, piece_type, value + 1, king, piece, lone_king)


@compiled
def _take_back_moves(tables: Array[U8], piece_type: int, value: int, king: int, piece: int, lone_king: int) -> None:
    for origin in set_bits(KING_ATTACKS[king] & ~KING_ATTACKS[lone_king]):
        _mark_win(tables, piece_type, value, origin, piece, lone_king)
    kings = bit(king) | bit(lone_king)
    if piece_type != PAWN:
        origins = piece_attacks(piece_type, piece, kings)
    else:
        origins = bit(piece - 8) & ~kings if rank_of(piece) > 1 else 0
        origins |= bit(piece - 16) if origins and rank_of(piece) == 3 else 0
    for origin in set_bits(origins):
        _mark_win(tables, piece_type, value, king, origin, lone_king)


@compiled
def _mark_win(tables: Array[U8], piece_type: int, value: int, king: int, piece: int, lone_king: int) -> None:
    """White to move wins if any move does, and the first that is found is the fastest."""
    is_legal = piece != king and not contains(_attacks(piece_type, king, piece) | bit(piece), lone_king)
    index = cell(piece_type, WHITE, king, piece, lone_king)
    if is_legal and tables[index] == 0:
        tables[index] = value


@compiled
def _mark_if_lost(tables: Array[U8], piece_type: int, value: int, king: int, piece: int, lone_king: int) -> None:
    """Black to move loses once every move leads to a shorter win. Taking the piece finds a 0: a draw."""
    for target in set_bits(KING_ATTACKS[lone_king] & ~(KING_ATTACKS[king] | _attacks(piece_type, king, piece))):
        if not 0 < tables[cell(piece_type, WHITE, king, piece, target)] < value:
            return
    tables[cell(piece_type, BLACK, king, piece, lone_king)] = value


@inline
def _attacks(piece_type: int, king: int, piece: int) -> Bitboard:
    """Looking through the lone king, which cannot hide behind itself."""
    return PAWN_ATTACKS[WHITE][piece] if piece_type == PAWN else piece_attacks(piece_type, piece, bit(king))
