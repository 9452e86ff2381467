"""Whether a move deserves praise."""

import chess

from lancehead.coach.analyst import Analyst
from lancehead.coach.detectors.mates import mate_phrase
from lancehead.coach.detectors.purposes import QUIET_MOVE, purpose
from lancehead.coach.findings import Finding, drawn
from lancehead.coach.lines import NAMED_MATE, Line, after_a_pass
from lancehead.coach.marks import CLEAR_LEAD
from lancehead.coach.material import PIECE, cheapest_capture, exchange_value, gain_after
from lancehead.coach.motifs import mating_move
from lancehead.coach.registry import kind
from lancehead.coach.scores import centipawns, mates_in
from lancehead.coach.wording import Phrase, PieceOn

ONLY_MOVE, SACRIFICE = kind("only move"), kind("sacrifice")

_SACRIFICES_LEAD = 0.06  # in winning chances
_IN_TROUBLE, _PLAYABLE, _LEVEL, _ON_TOP = -130, -60, 30, 130  # centipawns


def praise(analyst: Analyst, best: Line) -> Finding | None:
    """For the engine's own choice, unless anyone would have found it."""
    if centipawns(best.score) < _PLAYABLE:
        return None
    if (offer := _acceptance(best.board, best.moves[0])) and (sacrifice := _sacrifice(analyst, best, offer)):
        return sacrifice
    if _is_obvious(best.board, best.moves[0]) or not (second := _far_behind(analyst, best, CLEAR_LEAD)):
        return None
    best, side = analyst.follow(best), best.board.turn
    if (mate := mates_in(best.score)) and mate <= NAMED_MATE:
        return drawn([ONLY_MOVE], Phrase("finds {}", mate_phrase(best)), best.shown(len(best.moves)), side)
    own, other = centipawns(best.score), centipawns(second.score)
    if own >= _ON_TOP and other < _LEVEL:
        claim = Phrase("the only move that keeps a clear advantage")
    elif own < _ON_TOP and other < _IN_TROUBLE:
        claim = Phrase("the only move that holds")
    else:
        return None
    point = purpose(analyst, best)
    if QUIET_MOVE in point.kinds:
        return drawn([ONLY_MOVE], claim, point.line, side)
    return drawn([ONLY_MOVE, *point.kinds], Phrase("{}: it {}", claim, point.claim), point.line, side)


def _far_behind(analyst: Analyst, best: Line, lead: float) -> Line | None:
    """The next best line, if both a glance and a full search put it so far behind."""
    for at_a_glance in (True, False):
        second = analyst.second_best(best, at_a_glance=at_a_glance)
        if not second or best.chances - second.chances < lead:
            return None
    return second


def _sacrifice(analyst: Analyst, best: Line, offer: chess.Move) -> Finding | None:
    board, side, mate = best.reply().board, best.board.turn, mates_in(best.score)
    if mate and mate <= NAMED_MATE:
        second = analyst.second_best(best)
        if not second or second.score >= best.score:
            return None
    elif not _far_behind(analyst, best, _SACRIFICES_LEAD):
        return None
    taken = analyst.after(board, offer)
    if len(taken.moves) < 2 or centipawns(taken.score) > -_PLAYABLE or _is_repaid_at_once(best, taken):
        return None
    best, offered = analyst.follow(best), PieceOn(board, offer.to_square)
    if mate:
        claim = Phrase("offers {} to force {}", offered, mate_phrase(best))
        return drawn([SACRIFICE], claim, best.shown(len(best.moves)), side, ply=1)
    claim = Phrase("offers {}, soundly: {} is met by {}", offered, taken.quote(), taken.reply().quote())
    return drawn([SACRIFICE], claim, best.shown(), side, ply=1)


def _is_repaid_at_once(best: Line, taken: Line) -> bool:
    """Whether taking the piece loses as much on the next move, as when the taker is pinned. That is a plain tactic."""
    line = best._replace(moves=[best.moves[0], *taken.moves[:2]])
    board, answer = line.cut(2).end(), line.moves[2]
    return gain_after(line, 2, best.board.turn).net + exchange_value(board, answer) >= 0


def _acceptance(board: chess.Board, move: chess.Move) -> chess.Move | None:
    """The capture that seems to win the piece that moved."""
    if exchange_value(board, move) > -PIECE:
        return None
    after = board.copy(stack=False)
    after.push(move)
    return cheapest_capture(after, move.to_square)


def _is_obvious(board: chess.Board, move: chess.Move) -> bool:
    if board.is_check() or board.is_capture(move) or move.promotion or move == mating_move(board):
        return True
    passed = after_a_pass(board)
    capture = cheapest_capture(passed, move.from_square) if passed else None
    return bool(passed and capture and exchange_value(passed, capture) > 0)  # it runs from an attack
