"""Making moves. Each writes a new position and leaves the old one as it was."""

from lancehead.compiled.board.attacks import BETWEEN, KNIGHT_ATTACKS, PAWN_ATTACKS
from lancehead.compiled.board.bitboards import Bitboard, bit, pawn_step, rank_squares, several
from lancehead.compiled.board.invariants import checkers_match_attacks, keys_match_pieces, squares_match_bitboards
from lancehead.compiled.board.legality import can_take_en_passant, castled_king_square, castled_rook_square, is_legal
from lancehead.compiled.board.moves import (
    CAPTURE,
    CASTLING,
    EN_PASSANT,
    PROMOTION,
    Move,
    kind_of,
    origin_of,
    promoted_type,
    target_of,
)
from lancehead.compiled.board.pieces import (
    BLACK,
    EMPTY,
    KING,
    KNIGHT,
    PAWN,
    ROOK,
    WHITE,
    color_of,
    make_piece,
    other,
    type_of,
)
from lancehead.compiled.board.position import Position, attackers, king_square, occupied, pieces, snipers
from lancehead.compiled.board.zobrist import BLACK_TO_MOVE_KEY, PIECE_KEYS, rights_key
from lancehead.compiled.intrinsics import copy, lowest_bit, popcount, set_bits
from lancehead.compiled.jit import compiled, entry, inline


@entry
def play(parent: Position, move: Move, child: Position) -> None:
    assert is_legal(parent, move)
    copy(parent, child)
    us, origin, target = parent.side, origin_of(move), target_of(move)
    piece_type = type_of(parent.piece_on[origin])

    _remove(child, us, piece_type, origin)
    if kind_of(move) == CASTLING:
        _remove(child, us, ROOK, target)
        _place(child, us, KING, castled_king_square(us, origin, target))
        _place(child, us, ROOK, castled_rook_square(us, origin, target))
    else:
        if move & CAPTURE:
            victim = target - pawn_step(us) if kind_of(move) == EN_PASSANT else target
            _remove(child, other(us), type_of(parent.piece_on[victim]), victim)
        _place(child, us, promoted_type(move) if move & PROMOTION else piece_type, target)

    if parent.castling_rooks:
        touched = rank_squares(us, 0) if piece_type == KING else 0
        lost_rights = parent.castling_rooks & (touched | bit(origin) | bit(target))
        child.castling_rooks ^= lost_rights
        child.key ^= rights_key(lost_rights)

    is_reversible = (piece_type != PAWN) & (move & CAPTURE == 0)
    child.halfmove_clock = parent.halfmove_clock + 1 if is_reversible else 0
    child.reversible_plies = parent.reversible_plies + 1 if is_reversible else 0
    _hand_over(child)
    if (piece_type == PAWN) & (origin ^ target == 16):
        _offer_en_passant(child, (origin + target) >> 1)
    assert squares_match_bitboards(child) and keys_match_pieces(child) and checkers_match_attacks(child)


@compiled
def pass_turn(parent: Position, child: Position) -> None:
    """The null move."""
    assert not parent.checkers
    copy(parent, child)
    child.reversible_plies = 0
    _hand_over(child)
    assert keys_match_pieces(child)


@inline
def likely_key_after(position: Position, move: Move) -> int:
    """Right for ordinary moves, and cheap enough to start fetching a table entry before the move is made."""
    origin, target = origin_of(move), target_of(move)
    keys = PIECE_KEYS[position.piece_on[origin]]
    victim_key = PIECE_KEYS[position.piece_on[target]][target] if move & CAPTURE else 0
    return position.key ^ BLACK_TO_MOVE_KEY ^ keys[origin] ^ keys[target] ^ victim_key


@entry
def complete_setup(position: Position) -> None:
    """Derive the rest of a zeroed position from its bitboards, side to move and rights."""
    for color in (WHITE, BLACK):
        for piece_type in range(PAWN, KING + 1):
            for square in set_bits(pieces(position, color, piece_type)):
                position.piece_on[square] = make_piece(color, piece_type)
                position.key ^= PIECE_KEYS[make_piece(color, piece_type)][square]
    position.key ^= rights_key(position.castling_rooks) ^ (BLACK_TO_MOVE_KEY if position.side == BLACK else 0)
    _find_checks_and_pins(position)
    claimed, position.en_passant = position.en_passant, 0
    if claimed:
        _offer_en_passant(position, lowest_bit(claimed))


@entry
def set_up_pieces(position: Position) -> bool:
    """Derive the rest of a zeroed position from `piece_on` and the side to move. False if it is impossible."""
    for square in range(64):
        piece = position.piece_on[square]
        if piece != EMPTY:
            position.by_type[type_of(piece)] |= bit(square)
            position.by_color[color_of(piece)] |= bit(square)
    return complete_if_possible(position)


@inline
def complete_if_possible(position: Position) -> bool:
    """As `complete_setup`, for bitboards that nobody has checked."""
    for color in (WHITE, BLACK):
        misplaced_pawns = position.by_type[PAWN] & rank_squares(color, 0)
        if popcount(pieces(position, color, KING)) != 1 or popcount(position.by_color[color]) > 16 or misplaced_pawns:
            return False
    complete_setup(position)
    return not attackers(position, position.side, king_square(position, other(position.side)), occupied(position))


@inline
def _place(position: Position, color: int, piece_type: int, square: int) -> None:
    assert position.piece_on[square] == EMPTY
    position.piece_on[square] = make_piece(color, piece_type)
    _toggle(position, color, piece_type, square)


@inline
def _remove(position: Position, color: int, piece_type: int, square: int) -> None:
    assert position.piece_on[square] == make_piece(color, piece_type)
    position.piece_on[square] = EMPTY
    _toggle(position, color, piece_type, square)


@inline
def _toggle(position: Position, color: int, piece_type: int, square: int) -> None:
    position.by_type[piece_type] ^= bit(square)
    position.by_color[color] ^= bit(square)
    position.key ^= PIECE_KEYS[make_piece(color, piece_type)][square]


@inline
def _hand_over(position: Position) -> None:
    position.side = other(position.side)
    position.key ^= BLACK_TO_MOVE_KEY ^ rights_key(position.en_passant)
    position.en_passant = 0
    _find_checks_and_pins(position)


@inline
def _find_checks_and_pins(position: Position) -> None:
    us, them = position.side, other(position.side)
    king = king_square(position, us)
    checkers = PAWN_ATTACKS[us][king] & pieces(position, them, PAWN)
    checkers |= KNIGHT_ATTACKS[king] & pieces(position, them, KNIGHT)
    shields: Bitboard = 0
    for sniper in set_bits(snipers(position, them, king)):
        blockers = BETWEEN[king][sniper] & occupied(position)
        checkers |= 0 if blockers else bit(sniper)
        shields |= 0 if several(blockers) else blockers
    position.checkers = checkers
    position.pinned = shields & position.by_color[us]


@compiled
def _offer_en_passant(position: Position, target: int) -> None:
    """A capture that is not legal must not enter the key, or a repetition would go unnoticed."""
    us = position.side
    for origin in set_bits(PAWN_ATTACKS[other(us)][target] & pieces(position, us, PAWN)):
        if can_take_en_passant(position, origin, bit(target)):
            position.en_passant = bit(target)
    position.key ^= rights_key(position.en_passant)
