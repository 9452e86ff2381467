"""Shares the pair tables' score out among the men, for explanations.

A man is credited with what his pairs gain by his standing where he does, and not on a starting square. That gain
depends on whether the partner has left home too, so it is the mean of both cases: the Shapley value. What the shares
leave over depends only on which men are on the board.
"""

from functools import cache
from statistics import fmean

import chess

from lancehead.compiled.board.pieces import WHITE
from lancehead.compiled.board.position import Position, king_square
from lancehead.compiled.board.views import man_on_square, orientation
from lancehead.compiled.evaluation.pairs import WINGS, Pairs, pair_table_for
from lancehead.compiled.evaluation.scores import pair, taper
from lancehead.evaluation.pair_tables import ZERO

_Men = tuple[int, ...]
_OTHER_WING = 7


def placement_shares(pairs: Pairs, position: Position, phase: int) -> dict[chess.Square, float]:
    """For White, tapered."""
    which, turn = pair_table_for(position), orientation(WHITE, king_square(position, WHITE))
    rows = pairs.tables[which].rows
    men = {s: man_on_square(position, s, WHITE, turn) for s in chess.SQUARES if position.piece_on[s]}
    homes = {man: _homes(man // 64, bool(which % len(WINGS))) for man in men.values()}

    def weight(first: int, second: int) -> int:
        cell = rows[first][second]
        return taper(pair(cell.middlegame - ZERO, cell.endgame - ZERO), phase)

    @cache
    def mean(firsts: _Men, seconds: _Men) -> float:
        return fmean([weight(one, two) for one in firsts for two in seconds if one % 64 != two % 64] or [0])

    def share(man: int) -> float:
        home, partners = homes[man], homes.keys() - {man}
        as_they_stand = sum(weight(man, partner) - mean(home, (partner,)) for partner in partners)
        from_home = sum(mean((man,), homes[partner]) - mean(home, homes[partner]) for partner in partners)
        return weight(man, man) - fmean(weight(each, each) for each in home) + (as_they_stand + from_home) / 2

    return {square: share(man) for square, man in men.items()}


@cache
def _homes(kind: int, kings_share_wing: bool) -> _Men:
    """The tables see White's king on files e to h, so on opposite wings Black's home is mirrored."""
    piece_type, is_black = divmod(kind, 2)
    turn = _OTHER_WING if is_black and not kings_share_wing else 0
    return tuple(64 * kind + (s ^ turn) for s in chess.BaseBoard().pieces(chess.PAWN + piece_type, not is_black))
