"""Shares the pair tables' score out among the pieces, for explanations.

A piece is credited with what its pairs gain by its standing where it does, and not on a starting square. That gain
depends on whether the partner has left home too, so it is the mean of both cases: the Shapley value. What the shares
leave over depends only on which pieces are on the board.
"""

from functools import cache
from statistics import fmean

import chess

from lancehead.compiled.board.pieces import WHITE
from lancehead.compiled.board.position import Position, king_square
from lancehead.compiled.board.views import orientation, piece_on_square
from lancehead.compiled.evaluation.pairs import WINGS, Pairs, pair_table_for
from lancehead.compiled.evaluation.scores import pair, taper
from lancehead.engine.evaluation.pair_tables import ZERO

_Pieces = tuple[int, ...]
_OTHER_WING = 7


def placement_shares(pairs: Pairs, position: Position, phase: int) -> dict[chess.Square, float]:
    """For White, tapered."""
    which, turn = pair_table_for(position), orientation(WHITE, king_square(position, WHITE))
    rows = pairs.tables[which].rows
    pieces = {s: piece_on_square(position, s, WHITE, turn) for s in chess.SQUARES if position.piece_on[s]}
    homes = {piece: _homes(piece // 64, bool(which % len(WINGS))) for piece in pieces.values()}

    def weight(first: int, second: int) -> int:
        return taper(rows[first][second] - pair(ZERO, ZERO), phase)

    @cache
    def mean(firsts: _Pieces, seconds: _Pieces) -> float:
        return fmean([weight(one, two) for one in firsts for two in seconds if one % 64 != two % 64] or [0])

    def share(piece: int) -> float:
        home, partners = homes[piece], homes.keys() - {piece}
        as_they_stand = sum(weight(piece, partner) - mean(home, (partner,)) for partner in partners)
        from_home = sum(mean((piece,), homes[partner]) - mean(home, homes[partner]) for partner in partners)
        return weight(piece, piece) - fmean(weight(each, each) for each in home) + (as_they_stand + from_home) / 2

    return {square: share(piece) for square, piece in pieces.items()}


@cache
def _homes(kind: int, kings_share_wing: bool) -> _Pieces:
    """The tables see White's king on files e to h, so on opposite wings Black's home is mirrored."""
    piece_type, is_black = divmod(kind, 2)
    turn = _OTHER_WING if is_black and not kings_share_wing else 0
    return tuple(64 * kind + (s ^ turn) for s in chess.BaseBoard().pieces(chess.PAWN + piece_type, not is_black))
