"""Attacks on enemy men, and the fight for squares."""

from lancehead.compiled.board.attacks import BETWEEN, KNIGHT_ATTACKS, pawn_attacks
from lancehead.compiled.board.bitboards import Bitboard, forward, rank_squares, several
from lancehead.compiled.board.pieces import BISHOP, KING, KNIGHT, PAWN, QUEEN, ROOK, type_of
from lancehead.compiled.board.position import Position, occupied, officers, snipers
from lancehead.compiled.board.sliders import bishop_attacks, rook_attacks
from lancehead.compiled.evaluation.army import Army, credit
from lancehead.compiled.evaluation.features import (
    CONTESTED_SQUARES,
    DISCOVERY,
    HANGING,
    PAWN_PUSH_THREAT,
    PINNED,
    QUEEN_HARASSED,
    ROYAL_THREAT,
    SAFE_PAWN_PUSHES,
    THREAT,
)
from lancehead.compiled.intrinsics import lowest_bit, popcount, set_bits
from lancehead.compiled.jit import inline


@inline
def score_threats(position: Position, us: Army, them: Army) -> None:
    their_pieces = officers(position, them.color)
    guarded = them.attacks[PAWN] | them.attacked_twice & ~us.attacked_twice
    loose = them.men & ~guarded
    _score_victims(position, us, PAWN, their_pieces)
    _score_victims(position, us, KNIGHT, their_pieces | loose)
    _score_victims(position, us, BISHOP, their_pieces | loose)
    _score_victims(position, us, ROOK, loose | them.men & position.by_type[QUEEN])
    for attacker in (QUEEN, KING):
        credit(us, ROYAL_THREAT[us.to_move, attacker, False], popcount(us.attacks[attacker] & loose & them.pawns))
        credit(us, ROYAL_THREAT[us.to_move, attacker, True], popcount(us.attacks[attacker] & loose & their_pieces))

    hanging = us.attacked & ~them.attacked
    credit(us, HANGING[us.to_move, False], popcount(hanging & them.pawns))
    credit(us, HANGING[us.to_move, True], popcount(hanging & their_pieces))

    empty = ~occupied(position)
    pushes = forward(us.color, us.pawns) & empty
    pushes |= forward(us.color, pushes & rank_squares(us.color, 2)) & empty
    safe_pushes = pushes & ~them.attacks[PAWN] & (us.attacked | ~them.attacked)
    credit(us, SAFE_PAWN_PUSHES, popcount(safe_pushes))
    credit(us, PAWN_PUSH_THREAT[us.to_move], popcount(pawn_attacks(us.color, safe_pushes) & their_pieces))

    _score_queen_harassment(position, us, them, ~(us.men | guarded))
    _score_pins(position, us, them)
    credit(us, CONTESTED_SQUARES, popcount(us.attacked & them.attacked & ~guarded))


@inline
def _score_victims(position: Position, us: Army, attacker: int, targets: Bitboard) -> None:
    victims = us.attacks[attacker] & targets
    for victim in range(KNIGHT if attacker == PAWN else PAWN, QUEEN + 1):
        credit(us, THREAT[us.to_move, attacker, victim], popcount(victims & position.by_type[victim]))


@inline
def _score_queen_harassment(position: Position, us: Army, them: Army, safe: Bitboard) -> None:
    """Moves that would attack the queen with gain of time."""
    if them.has_queen:
        queen, blockers = lowest_bit(them.men & position.by_type[QUEEN]), occupied(position)
        single = not several(them.men & position.by_type[QUEEN])  # choosing one of two would favour a colour
        safe = safe if single else 0
        backed = safe & us.attacked_twice
        credit(us, QUEEN_HARASSED[us.to_move, KNIGHT], popcount(KNIGHT_ATTACKS[queen] & us.attacks[KNIGHT] & safe))
        by_bishop = bishop_attacks(queen, blockers) & us.attacks[BISHOP] & backed
        credit(us, QUEEN_HARASSED[us.to_move, BISHOP], popcount(by_bishop))
        by_rook = rook_attacks(queen, blockers) & us.attacks[ROOK] & backed
        credit(us, QUEEN_HARASSED[us.to_move, ROOK], popcount(by_rook))


@inline
def _score_pins(position: Position, us: Army, them: Army) -> None:
    """A lone man between our slider and their king is pinned if theirs, and threatens a discovered check if ours."""
    for sniper in set_bits(snipers(position, us.color, them.king)):
        blockers = BETWEEN[them.king][sniper] & occupied(position)
        if popcount(blockers) == 1:
            piece_type = type_of(position.piece_on[lowest_bit(blockers)])
            credit(us, PINNED[us.to_move, piece_type] if blockers & them.men else DISCOVERY[us.to_move, piece_type])
