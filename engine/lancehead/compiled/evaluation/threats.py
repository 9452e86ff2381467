"""Attacks on enemy pieces."""

from lancehead.compiled.board.attacks import BETWEEN, pawn_attacks
from lancehead.compiled.board.bitboards import Bitboard, forward, rank_squares
from lancehead.compiled.board.pieces import BISHOP, KNIGHT, PAWN, QUEEN, ROOK, type_of
from lancehead.compiled.board.position import Position, occupied, officers, snipers
from lancehead.compiled.evaluation.army import Army, credit, guarded_squares
from lancehead.compiled.evaluation.features import (
    DISCOVERY,
    PAWN_PUSH_THREAT,
    PIECES_ATTACKED,
    PINNED,
    SAFE_PAWN_PUSHES,
    THREAT,
)
from lancehead.compiled.intrinsics import lowest_bit, popcount, set_bits
from lancehead.compiled.jit import inline


@inline
def score_threats(position: Position, us: Army, them: Army) -> None:
    their_pieces = officers(position, them.color)
    loose = them.occupied & ~guarded_squares(them, us)
    _score_victims(position, us, PAWN, their_pieces)
    _score_victims(position, us, KNIGHT, their_pieces | loose)
    _score_victims(position, us, BISHOP, their_pieces | loose)
    _score_victims(position, us, ROOK, loose | them.occupied & position.by_type[QUEEN])
    _score_double_threats(position, us, them)

    empty = ~occupied(position)
    pushes = forward(us.color, us.pawns) & empty
    pushes |= forward(us.color, pushes & rank_squares(us.color, 2)) & empty
    safe_pushes = pushes & ~them.attacks[PAWN] & (us.attacked | ~them.attacked)
    credit(us, SAFE_PAWN_PUSHES, popcount(safe_pushes))
    credit(us, PAWN_PUSH_THREAT[us.to_move], popcount(pawn_attacks(us.color, safe_pushes) & their_pieces))

    _score_pins(position, us, them)


@inline
def _score_victims(position: Position, us: Army, attacker: int, targets: Bitboard) -> None:
    victims = us.attacks[attacker] & targets
    for victim in range(KNIGHT if attacker == PAWN else PAWN, QUEEN + 1):
        credit(us, THREAT[us.to_move, attacker, victim], popcount(victims & position.by_type[victim]))


@inline
def _score_double_threats(position: Position, us: Army, them: Army) -> None:
    """One move seldom saves two pieces, so two threats are worth more than twice one."""
    hanging, queens = us.attacked & ~them.attacked, position.by_type[QUEEN]
    by_minors = (us.attacks[KNIGHT] | us.attacks[BISHOP]) & (position.by_type[ROOK] | queens)
    pieces = officers(position, them.color) & (hanging | us.attacks[PAWN] | by_minors | us.attacks[ROOK] & queens)
    pawns = hanging & them.pawns
    credit(us, PIECES_ATTACKED[us.to_move, min(popcount(pieces), 2), min(popcount(pawns), 2)], pieces | pawns != 0)


@inline
def _score_pins(position: Position, us: Army, them: Army) -> None:
    """A lone piece between our slider and their king is pinned if theirs, and threatens a discovered check if ours."""
    for sniper in set_bits(snipers(position, us.color, them.king)):
        blockers = BETWEEN[them.king][sniper] & occupied(position)
        if popcount(blockers) == 1:
            piece_type = type_of(position.piece_on[lowest_bit(blockers)])
            credit(
                us, PINNED[us.to_move, piece_type] if blockers & them.occupied else DISCOVERY[us.to_move, piece_type]
            )
