"""Tries the other defences to a line that wins material, so that only what survives them all is said."""

from collections.abc import Iterator
from itertools import pairwise

import chess
from chess.engine import Cp

from lancehead.coach.analyst import Analyst
from lancehead.coach.lines import Line, is_drawn
from lancehead.coach.material import PIECE, Gain, final_net, gain_after, lasting_gain, lasting_net
from lancehead.coach.scores import centipawns, winning_chances
from lancehead.piece_values import PIECE_VALUES

_EASY_WIN = 400  # centipawns
_SLIP = 0.06  # in winning chances
_PLIES_OF_DEFENCE = 6


def stiffest_defence(analyst: Analyst, line: Line, side: chess.Color) -> Line:
    """The line in which `side` gains least, of this one and the others that are good for the defender.

    An engine often gives up pieces that it need not, and a claim must not rest on that.
    """
    line = _before_largesse(line, side)
    gain = lasting_gain(line, side)
    if not gain or line.score.is_mate():
        return line
    others = (_before_largesse(each, side) for each in _defences(analyst, line, gain, side))
    return least_loss([line, *(each for each in others if _is_fair(analyst, each, side))], side)._replace(
        score=line.score
    )


def least_loss(lines: list[Line], side: chess.Color) -> Line:
    """The line to quote, of several that are equally good. It tells if the others lose other pieces."""
    lines = sorted(lines, key=lambda each: _size_and_delay(each, side))
    grave = [each for each in lines if lasting_net(each, side) >= PIECE]
    if len(grave) == len(lines):
        return grave[0]._replace(is_one_of_many=any(_departs(each, grave[0], side) for each in lines))
    if 2 * len(grave) >= len(lines) and all(final_net(each, side) > 0 for each in lines):
        return grave[0]._replace(is_one_of_many=True)
    return lines[0]


def _defences(analyst: Analyst, line: Line, gain: Gain, side: chess.Color) -> Iterator[Line]:
    """A fresh line after the first blow, and each good way for the defender to leave it."""
    first = 1 if line.board.turn == side else 2
    line = analyst.follow(analyst.continued(line.cut(first), briefly=True))
    yield line
    for ply in range(first, min(gain.plies + 1, len(line.moves), _PLIES_OF_DEFENCE), 2):
        for defence in analyst.good_moves(line.cut(ply).end()):
            if defence.moves[0] != line.moves[ply]:
                yield analyst.follow(line._replace(moves=[*line.moves[:ply], *defence.moves]))


def _size_and_delay(line: Line, side: chess.Color) -> tuple[int, int]:
    gain = lasting_gain(line, side)
    return (gain.net, gain.plies) if gain else (0, 0)


def _departs(line: Line, stiffest: Line, side: chess.Color) -> bool:
    """Whether a slow gain is another one in this line, or most of a quick one comes back."""
    own, least = lasting_gain(line, side), lasting_gain(stiffest, side)
    assert own and least
    if least.net > PIECE_VALUES[chess.ROOK]:
        return False
    if least.plies > _PLIES_OF_DEFENCE:
        return own.net != least.net
    later = (gain_after(line, plies, side).net for plies in line.pauses() if plies >= own.plies)
    return min(later) < min(least.net - 1, least.net / 2)


def _before_largesse(line: Line, side: chess.Color) -> Line:
    """With more than a rook won, any move wins, and the engine gives back pieces needlessly. Stop before that."""
    if not line.score.is_mate() and centipawns(line.pov_score.pov(side)) >= _EASY_WIN:
        for gain, later in pairwise(gain_after(line, plies, side) for plies in line.pauses()):
            if gain.net > max(PIECE_VALUES[chess.ROOK], later.net):
                return line.cut(gain.plies)
    return line


def _is_fair(analyst: Analyst, line: Line, side: chess.Color) -> bool:
    """False if the defender is mated or `side` went wrong, as may happen in a line that is played out quickly."""
    if (end := line.end()).is_checkmate():
        return False
    at_the_end = Line(end, [], Cp(0)) if is_drawn(end) else analyst.glance(end)
    before, after = (winning_chances(each.pov_score.pov(side)) for each in (line, at_the_end))
    return before - after < _SLIP
