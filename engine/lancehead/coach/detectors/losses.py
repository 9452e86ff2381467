"""Material that a move loses, or fails to win. Only what differs between the two lines counts."""

import chess

from lancehead.coach.analyst import HORIZON
from lancehead.coach.case import Case, Step
from lancehead.coach.detectors.draws import TECHNIQUE
from lancehead.coach.findings import Finding
from lancehead.coach.lines import Line, after_a_pass
from lancehead.coach.material import PIECE, Gain, exchange_value, gain_after, lasting_gain, lasting_net, plies_to_show
from lancehead.coach.motifs import COMBINATION, KEEP_PIECES_SAFE, PIN, find_motif, is_free, pin_on
from lancehead.coach.registry import Advice, Force, Rank, cause, idea_of, kind
from lancehead.coach.winnings import plies_to_the_capture, promoted_pawn, sets_out_to_win, win_of
from lancehead.coach.wording import Phrase, PieceOn

_TAKE_WHAT_IS_OFFERED = Advice(
    "Take what is offered",
    "On every turn look at all your checks, captures and threats first, above all just after an enemy piece has moved.",
)
HUNG_PIECE, LOSING_TRADE, DROPPED_PAWN = (
    kind(name, KEEP_PIECES_SAFE) for name in ("hung man", "losing trade", "dropped pawn")
)
MISSED_CAPTURE, MISSED_TACTIC = (kind(name, _TAKE_WHAT_IS_OFFERED) for name in ("missed capture", "missed tactic"))
PROMOTION = kind("promotion", TECHNIQUE)
IGNORED_THREAT = kind(
    "ignored threat",
    Advice(
        "Ask what the last move threatens",
        "Imagine that you pass, and find your opponent's best move. Only then go on with your own plan.",
    ),
)

_LEAST_COST_OF_A_PAWN = 30  # in centipawns; pieces that cost less have been paid for in some other way
_DEAREST, _SOON = 4, 8  # pawns; plies


@cause(Rank.PIECE)
def piece_changes_hands(case: Case) -> Finding | None:
    return _greater_of_loss_and_miss(case, is_grave=True)


@cause(Rank.PAWN)
def pawn_changes_hands(case: Case) -> Finding | None:
    return _greater_of_loss_and_miss(case, is_grave=False)


def _greater_of_loss_and_miss(case: Case, *, is_grave: bool) -> Finding | None:
    at_least = PIECE if is_grave else 1
    loss, gain = (None if is_grave and each and each.is_only_pawns else each for each in (case.loss, case.gain))
    lost = _own_share(loss, case.better, not case.side, case.cost)
    missed = _own_share(gain, case.played, case.side, case.cost)
    if lost < at_least or not (case.reply and sets_out_to_win(case.reply)):
        lost = 0
    if missed >= max(at_least, lost + 1) and sets_out_to_win(case.remedy) and not _is_beside_the_point(case):
        return _miss(case)
    return _loss(case) if lost else None


def _is_beside_the_point(case: Case) -> bool:
    """A missed pawn is, if other moves do as well without it, while only one reply punishes the move played."""
    if not (case.gain and case.gain.is_only_pawns and case.reply) or case.is_key(case.remedy):
        return False
    return case.is_key(case.reply) and bool(idea_of(case.reply, Force.FORCING))


def _own_share(gain: Gain | None, other: Line, side: chess.Color, cost: int) -> int:
    """How many pawns of `gain` hang on the choice. None do if `side` wins most of it in the other line too."""
    if not gain:
        return 0
    anyway = lasting_gain(other, side)
    share = gain.net - (anyway.net if anyway and anyway.plies <= max(gain.plies, HORIZON) else 0)
    price = _LEAST_COST_OF_A_PAWN * (2 if gain.plies > _SOON else 1)  # a long line may have gone astray
    is_borne_out = cost >= price * min(share, _DEAREST)
    return share if is_borne_out and share >= min(gain.net / 2, PIECE + 1) else 0


def _miss(case: Case) -> Finding:
    assert case.gain
    better, step, win = case.better, case.remedy, win_of(case.better, case.gain)
    is_plain = (
        step.is_capture and win.plies == 1 and exchange_value(step.before, step.move) >= min(case.gain.net, PIECE)
    )
    claim = Phrase("misses {}, which {}", better.quote(win.plies), win.clause)
    if win.plies == 1 and not win.motifs and case.gain.is_only_pawns:
        claim = Phrase("{}{}", claim, _besides(step, Force.FORCING, " and {}"))
    kinds = [MISSED_CAPTURE if is_plain else MISSED_TACTIC, *win.motifs]
    return case.missed(kinds, claim, plies_to_show(better, case.gain, case.side))


def _loss(case: Case) -> Finding:
    assert case.loss
    return case.allowed(*_how_it_is_lost(case, case.loss), plies_to_show(case.played, case.loss, not case.side))


def _besides(step: Step | None, slightest: Force, words: str = ", which {}") -> Phrase:
    """What else the move does, which may be worth more than a pawn."""
    point = step and idea_of(step, slightest, after_taking=True)
    return Phrase(words, point.clause) if point and point.kind != MISSED_TACTIC else Phrase("")


def _how_it_is_lost(case: Case, loss: Gain) -> tuple[list[str], Phrase]:
    reply = case.played.cut(loss.plies).reply()
    if pawn := promoted_pawn(reply):
        return [PROMOTION], Phrase("lets {} promote, starting with {}", pawn, reply.quote())
    if motif := find_motif(reply, loss):
        blow = Phrase("{}, which {}", reply.quote(motif.plies), motif.clause)
        if motif.plies == 1 and _was_threatened(case, loss):
            return [IGNORED_THREAT, motif.kind], Phrase("ignores the threat of {}, and loses {}", blow, loss)
        return [motif.kind], Phrase("loses {} to {}", loss, blow)
    plies = plies_to_the_capture(reply, loss)
    if not plies:
        blow = Phrase("{}{}", reply.quote(), _besides(case.reply, Force.SHARP))
        return [COMBINATION], Phrase("loses {} in the line that starts with {}", loss, blow)
    board, capture = reply.boards()[plies - 1], reply.moves[plies - 1]
    is_whole_loss = [board.piece_type_at(capture.to_square)] == list(loss.won.elements()) and not loss.given
    victim = PieceOn(board, capture.to_square) if is_whole_loss and not loss.is_least else None
    is_pawn = loss.is_only_pawns
    if plies > 1:
        was_there = all(move.to_square != capture.to_square for move in reply.moves[: plies - 1])
        if victim and was_there and (pin := pin_on(case.error.after, victim.square)):
            return [PIN], Phrase("loses {}, which is pinned to {}, after {}", victim, pin, reply.quote(plies))
        claim = Phrase("loses {} after {}", victim or loss, reply.quote(plies))
        return [DROPPED_PAWN if is_pawn else COMBINATION], claim
    blow = Phrase("{}{}", reply.quote(), _besides(case.reply, Force.FORCING) if is_pawn else "")
    if _was_threatened(case, loss):
        return [IGNORED_THREAT], Phrase("ignores the threat of {}, and loses {}", blow, victim or loss)
    if is_pawn:
        return [DROPPED_PAWN], Phrase("drops {} to {}", victim or loss, blow)
    is_trade = gain_after(case.played, 2, board.turn).net < loss.net
    if victim and not is_trade and is_free(board, capture):
        return [HUNG_PIECE], Phrase("hangs {} to {}", victim, reply.quote())
    return [LOSING_TRADE if loss.given else HUNG_PIECE], Phrase("loses {} to {}", victim or loss, blow)


def _was_threatened(case: Case, loss: Gain) -> bool:
    """Whether the reply would have won as much had the player passed, so that the move merely failed to meet it."""
    move, answer = case.played.moves[:2]
    passed = after_a_pass(case.board)
    if not passed or answer.to_square == move.to_square or not passed.is_legal(answer):
        return False
    if passed.is_capture(answer) and exchange_value(passed, answer) >= max(loss.net - 1, 1):
        return True
    threat = case.analyst.with_a_free_move(case.board)
    return bool(threat and threat.moves[0] == answer and lasting_net(threat, passed.turn) >= loss.net)
