"""Sentences about good moves: what one is for, and whether it deserves praise."""

import chess

from lancehead.coach.doubts import stiffest_defence
from lancehead.coach.lines import NAMED_MATE, Analyst, Line, after_a_pass, is_recapture
from lancehead.coach.marks import Kind, Reason
from lancehead.coach.material import (
    PIECE,
    cheapest_capture,
    exchange_value,
    lasting_gain,
    sets_out_to_win,
)
from lancehead.coach.motifs import mating_move
from lancehead.coach.scores import is_tablebase, mates_in
from lancehead.coach.tactics import mate_text, winning_clause
from lancehead.coach.wording import line_text, move_text, piece_text

CLEAR_LEAD = 0.25  # in winning chances, of the only good move over the next
_SACRIFICES_LEAD = 0.1
_PLIES_OF_A_THREAT = 5
_PLAYABLE, _ON_TOP = 0.4, 0.7


def praise(analyst: Analyst, best: Line) -> Reason | None:
    """For the engine's own choice, unless anyone would have found it."""
    if best.chances < _PLAYABLE:
        return None
    offer = _acceptance(best.board, best.moves[0])
    if not offer and _is_obvious(best.board, best.moves[0]):
        return None
    needed = _SACRIFICES_LEAD if offer else CLEAR_LEAD
    mate = mates_in(best.score)
    for at_a_glance in (True, False):
        second = analyst.second_best(best, at_a_glance=at_a_glance)
        if not second:
            return None
        is_the_mate = offer and mate and mate <= NAMED_MATE and second.score < best.score
        if best.chances - second.chances < needed and not is_the_mate:
            return None
    if offer:
        offered = piece_text(best.reply().board, offer.to_square)
        if mate:
            return Reason(Kind.SACRIFICE, f"Offers {offered} to force {mate_text(best)}", len(best.moves))
        taken = analyst.after(best.reply().board, offer)
        if len(taken.moves) > 1 and taken.chances <= 1 - _PLAYABLE:
            capture, answer = move_text(taken.board, offer), move_text(taken.reply().board, taken.moves[1])
            return Reason(Kind.SACRIFICE, f"Offers {offered}, soundly: {capture} is met by {answer}")
        return None
    assert second
    if mate and mate <= NAMED_MATE:
        return Reason(Kind.ONLY_MOVE, f"Finds {mate_text(best)}", len(best.moves))
    if second.chances < _PLAYABLE - 0.1 and best.chances < _ON_TOP:
        return Reason(Kind.ONLY_MOVE, "The only move that holds")
    if best.chances >= _ON_TOP and second.chances < _ON_TOP - 0.15:
        return Reason(Kind.ONLY_MOVE, "The only move that keeps a clear advantage")
    return None


def _acceptance(board: chess.Board, move: chess.Move) -> chess.Move | None:
    """The capture that seems to win the piece that moved, if that is a piece."""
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


def purpose(analyst: Analyst, line: Line) -> str | None:
    """What the first move of a followed line achieves, threatens or prevents."""
    board, move = line.board, line.moves[0]
    if mate := mates_in(line.score):
        return "Gives mate" if mate == 1 else f"Forces {mate_text(line)}"
    if board.legal_moves.count() == 1:
        return "The only legal move"
    line = stiffest_defence(analyst, line, board.turn)
    if (gain := lasting_gain(line, board.turn)) and sets_out_to_win(analyst, line):
        plies, clause = winning_clause(line, gain)
        if plies == 1:
            return clause[0].upper() + clause[1:]
        return f"Prepares {line_text(line.reply().board, line.moves[1:plies])}, which {clause}"
    if is_recapture(board, move):
        return f"Takes back on {chess.square_name(move.to_square)}"
    if is_tablebase(line.score) and line.chances > _ON_TOP:
        return "Keeps a tablebase win"
    after = line.reply().board
    if (parried := threat(analyst, board)) and not (mates_in(-line.score) or lasting_gain(line, not board.turn)):
        return f"Meets the threat of {parried}"
    if made := threat(analyst, after):
        return f"Threatens {made}"
    return None


def threat(analyst: Analyst, board: chess.Board) -> str | None:
    """What the side that has just moved would do with another move, if that mates or wins material."""
    passed = after_a_pass(board)
    if not passed or not any(passed.legal_moves):
        return None
    line = analyst.follow(analyst.glance(passed))
    if (mate := mates_in(line.score)) and mate <= NAMED_MATE:
        return f"{passed.san(line.moves[0])}" + (f", with mate in {mate}" if mate > 1 else "")
    line = stiffest_defence(analyst, line, passed.turn)
    gain = lasting_gain(line, passed.turn)
    if not gain or gain.plies > _PLIES_OF_A_THREAT:
        return None
    plies, clause = winning_clause(line, gain)
    return f"{passed.san(line.moves[0])}, which {clause if plies == 1 else f'wins {gain}'}"
