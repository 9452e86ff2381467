"""What holds for every position, worked out the slow way for assertions."""

from lancehead.compiled.board.bitboards import bit
from lancehead.compiled.board.pieces import BLACK, EMPTY, color_of, other, type_of
from lancehead.compiled.board.position import Position, attackers, king_square, occupied, pieces
from lancehead.compiled.board.zobrist import BLACK_TO_MOVE_KEY, PIECE_KEYS, rights_key
from lancehead.compiled.intrinsics import set_bits
from lancehead.compiled.jit import compiled


@compiled
def squares_match_bitboards(position: Position) -> bool:
    found = 0
    for square in range(64):
        piece = position.piece_on[square]
        if piece != EMPTY:
            found |= bit(square) & pieces(position, color_of(piece), type_of(piece))
    return found == occupied(position)


@compiled
def keys_match_pieces(position: Position) -> bool:
    placement = 0
    for square in set_bits(occupied(position)):
        placement ^= PIECE_KEYS[position.piece_on[square]][square]
    rest = rights_key(position.castling_rooks | position.en_passant) ^ BLACK_TO_MOVE_KEY * (position.side == BLACK)
    return position.key == placement ^ rest


@compiled
def checkers_match_attacks(position: Position) -> bool:
    us = position.side
    return position.checkers == attackers(position, other(us), king_square(position, us), occupied(position))
