"""Whether a move is legal, without generating the others."""

from lancehead.compiled.board.attacks import BETWEEN, PAWN_ATTACKS, RAY, piece_attacks
from lancehead.compiled.board.bitboards import (
    C1,
    D1,
    EVERYWHERE,
    F1,
    G1,
    Bitboard,
    bit,
    contains,
    forward,
    rank_squares,
    relative_rank,
    relative_square,
    several,
)
from lancehead.compiled.board.moves import (
    CAPTURE,
    CASTLING,
    EN_PASSANT,
    Move,
    kind_of,
    origin_of,
    promoted_type,
    promotion_to,
    target_of,
)
from lancehead.compiled.board.pieces import KING, PAWN, other, type_of
from lancehead.compiled.board.position import Position, attackers, is_attacked, king_square, occupied
from lancehead.compiled.intrinsics import lowest_bit, set_bits
from lancehead.compiled.jit import compiled, entry, inline


@inline
def evasion_targets(position: Position, king: int) -> Bitboard:
    """Where a piece other than the king may land: in check, it must take the checker or block it."""
    if not position.checkers:
        return EVERYWHERE
    return 0 if several(position.checkers) else position.checkers | BETWEEN[king][lowest_bit(position.checkers)]


@inline
def castled_king_square(color: int, king: int, rook: int) -> int:
    return relative_square(color, G1 if rook > king else C1)


@inline
def castled_rook_square(color: int, king: int, rook: int) -> int:
    return relative_square(color, F1 if rook > king else D1)


@inline
def can_castle(position: Position, king: int, rook: int) -> bool:
    """By the rules of Chess960, which include those of chess. The rook must still have its right."""
    us = position.side
    king_target, rook_target = castled_king_square(us, king, rook), castled_rook_square(us, king, rook)
    king_path = BETWEEN[king][king_target] | bit(king_target)
    others = occupied(position) ^ bit(king) ^ bit(rook)
    if position.checkers or others & (king_path | BETWEEN[rook][rook_target] | bit(rook_target)):
        return False
    return not _any_attacked(position, king_path, others)


@compiled
def _any_attacked(position: Position, squares: Bitboard, blockers: Bitboard) -> bool:
    found = False
    for square in set_bits(squares):
        found |= is_attacked(position, other(position.side), square, blockers)
    return found


@compiled
def can_take_en_passant(position: Position, origin: int, target: Bitboard) -> bool:
    """Two pawns leave one rank at once, so the usual test for pins is not enough."""
    them = other(position.side)
    victim = forward(them, target)
    after = occupied(position) ^ bit(origin) ^ victim | target
    return not attackers(position, them, king_square(position, position.side), after) & ~victim


@entry
def is_legal(position: Position, move: Move) -> bool:
    """Safe for any 16 bits, since a killer or a table entry may come from another position."""
    us, origin, target = position.side, origin_of(move), target_of(move)
    if not contains(position.by_color[us], origin):
        return False
    piece_type, king = type_of(position.piece_on[origin]), king_square(position, us)
    if kind_of(move) == CASTLING:
        has_right = contains(position.castling_rooks & position.by_color[us], target)
        return origin == king and has_right and can_castle(position, king, target)
    if kind_of(move) == EN_PASSANT:
        reaches = piece_type == PAWN and contains(PAWN_ATTACKS[us][origin] & position.en_passant, target)
        return reaches and can_take_en_passant(position, origin, position.en_passant)

    kind = CAPTURE if contains(position.by_color[other(us)], target) else 0
    if piece_type == PAWN:
        reach = _pawn_reach(position, origin)
        if relative_rank(us, target) == 7:
            kind |= promotion_to(promoted_type(move))
    else:
        reach = piece_attacks(piece_type, origin, occupied(position)) & ~position.by_color[us]
    if kind_of(move) != kind or not contains(reach, target):
        return False
    if piece_type == KING:
        return not is_attacked(position, other(us), target, occupied(position) ^ bit(king))
    if contains(position.pinned, origin) and not contains(RAY[king][origin], target):
        return False
    return contains(evasion_targets(position, king), target)


@inline
def _pawn_reach(position: Position, origin: int) -> Bitboard:
    us, empty = position.side, ~occupied(position)
    step = forward(us, bit(origin)) & empty
    double_step = forward(us, step & rank_squares(us, 2)) & empty
    return step | double_step | PAWN_ATTACKS[us][origin] & position.by_color[other(us)]
