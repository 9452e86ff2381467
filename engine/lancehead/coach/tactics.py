"""Sentences about mates and material."""

import chess

from lancehead.coach.lines import NAMED_MATE, Analyst, Line, after_a_pass, cost, is_recapture
from lancehead.coach.marks import Kind, Reason
from lancehead.coach.material import (
    MINORS,
    PIECE,
    Gain,
    exchange_value,
    gain_after,
    lasting_gain,
    lasting_net,
    plies_to_show,
    sets_out_to_win,
)
from lancehead.coach.motifs import find_motif, is_free
from lancehead.coach.scores import mates_in
from lancehead.coach.wording import line_text, move_text, piece_text

_LEAST_COST_OF_A_PAWN = 35  # in centipawns; pieces that cost less have been paid for in some other way
_QUOTED_MATE = 3


def allowed_mate(played: Line) -> Reason:
    return Reason(Kind.ALLOWED_MATE, f"Allows {mate_text(played.reply())}", played_plies=len(played.moves))


def missed_mate(better: Line) -> Reason:
    return Reason(Kind.MISSED_MATE, f"Misses {mate_text(better)}", better_plies=len(better.moves))


def mate_text(line: Line) -> str:
    length, first = mates_in(line.score), line.moves[0]
    assert length
    if length == 1:
        return f"mate in 1: {line.board.san(first)}"
    if length <= _QUOTED_MATE and line.end().is_checkmate():
        return f"mate in {length}: {line_text(line.board, line.moves)}"
    name = f"mate in {length}" if length <= NAMED_MATE else "a forced mate"
    return f"{name}, starting with {move_text(line.board, first)}"


def lost_material(analyst: Analyst, played: Line, better: Line, at_least: int) -> Reason | None:
    side = not played.board.turn
    if not (loss := lasting_gain(played, side)) or loss.net < at_least:
        return None
    avoidable = loss.net - lasting_net(better, side)
    is_the_cause = _explains(min(loss.net, avoidable, PIECE) if avoidable > 0 else loss.net, played, better)
    if not (is_the_cause and sets_out_to_win(analyst, played.reply())):
        return None
    return _loss(analyst, played, loss)._replace(played_plies=plies_to_show(played, loss, side))


def missed_material(analyst: Analyst, played: Line, better: Line, at_least: int) -> Reason | None:
    side = better.board.turn
    if not (gain := lasting_gain(better, side)):
        return None
    missed = gain.net - lasting_net(played, side)
    if missed < max(at_least, gain.net / 2) or not (
        _explains(missed, played, better) and sets_out_to_win(analyst, better)
    ):
        return None
    return _miss(better, gain)._replace(better_plies=plies_to_show(better, gain, side))


def _explains(pawns: int, played: Line, better: Line) -> bool:
    """Whether the scores bear out that so many pawns hang on the choice."""
    return cost(played, better) >= _LEAST_COST_OF_A_PAWN * pawns


def _loss(analyst: Analyst, played: Line, loss: Gain) -> Reason:
    reply = played.cut(loss.plies).reply()
    board, first = reply.board, reply.moves[0]
    if queening := _queening(reply):
        return Reason(Kind.PROMOTION, f"Lets {queening} promote, starting with {move_text(board, first)}")
    motif = find_motif(reply, loss)
    blow = line_text(board, reply.moves[: motif.plies if motif else 1]) + (f", which {motif.clause}" if motif else "")
    if (not motif or motif.plies == 1) and _was_threatened(analyst, played, loss):
        sentence = f"Ignores the threat of {blow}, and loses {loss}"
        return Reason(Kind.IGNORED_THREAT, sentence)
    if motif:
        return Reason(motif.kind, f"Loses {loss} to {blow}")
    victim = board.piece_type_at(first.to_square)
    is_whole_loss = [victim] == list(loss.won.elements()) != [chess.PAWN] and not (loss.given or loss.is_vague)
    is_trade = gain_after(played, 2, board.turn).net < loss.net
    if is_whole_loss and not is_trade and is_free(board, first):
        return Reason(Kind.HUNG_PIECE, f"Hangs {piece_text(board, first.to_square)} to {blow}")
    is_direct = victim and (victim == max(loss.won) or first.to_square == played.moves[0].to_square or victim in MINORS)
    kind = (
        Kind.COMBINATION if not (is_direct and loss.is_prompt) else Kind.LOSING_TRADE if loss.given else Kind.HUNG_PIECE
    )
    return Reason(kind, f"Loses {loss} to {blow}")


def _was_threatened(analyst: Analyst, played: Line, loss: Gain) -> bool:
    """Whether the reply would have won as much had the player passed, so that the move merely failed to meet it."""
    move, answer = played.moves[:2]
    passed = after_a_pass(played.board)
    if not passed or answer.to_square == move.to_square or not passed.is_legal(answer):
        return False
    if passed.is_capture(answer) and exchange_value(passed, answer) >= loss.net:
        return True
    threat = analyst.glance(passed)
    return threat.moves[0] == answer and lasting_net(analyst.follow(threat), passed.turn) >= loss.net


def _miss(better: Line, gain: Gain) -> Reason:
    board, first = better.board, better.moves[0]
    is_plain = board.is_capture(first) and exchange_value(board, first) >= gain.net
    kind = Kind.MISSED_CAPTURE if is_plain else Kind.MISSED_TACTIC
    plies, clause = winning_clause(better, gain)
    return Reason(kind, f"Misses {line_text(board, better.moves[:plies])}, which {clause}")


def winning_clause(line: Line, gain: Gain) -> tuple[int, str]:
    """How the side to move wins `gain`, said of the last of so many plies."""
    line = line.cut(gain.plies)
    if queening := _queening(line):
        return 1, f"leads to the promotion of {queening}" if not line.moves[0].promotion else "promotes"
    taken = line.board.piece_type_at(line.moves[0].to_square)
    if is_recapture(line.board, line.moves[0]) and list(gain.won.elements()) == [taken] and not gain.given:
        return 1, f"takes back {gain}"
    motif = find_motif(line, gain)
    return (motif.plies, f"{motif.clause}, winning {gain}") if motif else (1, f"wins {gain}")


def _queening(line: Line) -> str | None:
    """The pawn of the side to move that ends the line as a piece, named by where it starts."""
    start, *_, end = line.boards()
    for square in chess.SquareSet(end.promoted & end.occupied_co[start.turn]):
        for move in reversed(line.moves[::2]):
            square = move.from_square if move.to_square == square else square
        return piece_text(start, square)
    return None
