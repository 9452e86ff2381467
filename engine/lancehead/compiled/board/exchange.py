"""Static exchange evaluation: what a move wins if both sides go on capturing on its square, cheapest piece first."""

from lancehead.compiled.board.bitboards import bit, forward
from lancehead.compiled.board.moves import (
    CASTLING,
    EN_PASSANT,
    PROMOTION,
    Move,
    kind_of,
    origin_of,
    promoted_type,
    target_of,
)
from lancehead.compiled.board.pieces import BLACK, KING, PAWN, WHITE, other, type_of
from lancehead.compiled.board.position import (
    Position,
    attackers,
    captured_type,
    diagonal_sliders,
    occupied,
    straight_sliders,
)
from lancehead.compiled.board.sliders import bishop_attacks, rook_attacks
from lancehead.compiled.intrinsics import lowest_bit
from lancehead.compiled.jit import entry, inline
from lancehead.compiled.memory import I16, Array, table

# Knight and bishop are equal so that trading one for the other never counts as a loss.
EXCHANGE_VALUES: Array[I16] = table(I16, lambda: (0, 100, 350, 350, 550, 1050, 0))


@inline
def material_gain(position: Position, move: Move) -> int:
    """What the move wins if nothing recaptures."""
    assert kind_of(move) != CASTLING
    gain = EXCHANGE_VALUES[captured_type(position, move)]
    if move & PROMOTION:
        gain += EXCHANGE_VALUES[promoted_type(move)] - EXCHANGE_VALUES[PAWN]
    return gain


@entry
def wins_at_least(position: Position, move: Move, threshold: int) -> bool:
    """Whether the exchange gains `threshold` or more. Pins, and promotions by recapturing pawns, are ignored."""
    if kind_of(move) == CASTLING:
        return threshold <= 0
    origin, target = origin_of(move), target_of(move)
    # `surplus` is how far the side that captured last is above what it needs, if its piece is then taken for nothing.
    surplus = material_gain(position, move) - threshold
    if surplus < 0:
        return False
    surplus -= EXCHANGE_VALUES[promoted_type(move) if move & PROMOTION else type_of(position.piece_on[origin])]
    if surplus >= 0:
        return True

    standing = occupied(position) ^ bit(origin)
    if kind_of(move) == EN_PASSANT:
        standing ^= forward(other(position.side), bit(target))
    contenders = attackers(position, WHITE, target, standing) | attackers(position, BLACK, target, standing)
    last_to_capture = position.side
    while True:
        recapturers = contenders & standing & position.by_color[other(last_to_capture)]
        if not recapturers:
            break
        piece_type = PAWN
        while not recapturers & position.by_type[piece_type]:
            piece_type += 1
        if piece_type == KING and contenders & standing & position.by_color[last_to_capture]:
            break
        last_to_capture = other(last_to_capture)
        surplus = -surplus - 1 - EXCHANGE_VALUES[piece_type]
        if surplus >= 0:
            break
        standing ^= bit(lowest_bit(recapturers & position.by_type[piece_type]))
        contenders |= bishop_attacks(target, standing) & diagonal_sliders(position)
        contenders |= rook_attacks(target, standing) & straight_sliders(position)
    return last_to_capture == position.side
