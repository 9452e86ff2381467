"""Sentences about mates and material."""

import chess

from lancehead.coach.lines import NAMED_MATE, Analyst, Line, after_a_pass
from lancehead.coach.marks import Kind, Reason
from lancehead.coach.material import Gain, exchange_value, final_net, lasting_gain
from lancehead.coach.motifs import find_motif, is_free
from lancehead.coach.scores import centipawns, mates_in
from lancehead.coach.wording import line_text, man, move_text

_LEAST_COST_OF_A_PAWN = 40  # in centipawns; men that cost less have been paid for in some other way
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
    loss = lasting_gain(played, not played.board.turn)
    return _loss(analyst, played, loss) if loss and _matters(loss, played, better, at_least) else None


def missed_material(played: Line, better: Line, at_least: int) -> Reason | None:
    gain = lasting_gain(better, better.board.turn)
    return _miss(better, gain) if gain and _matters(gain, played, better, at_least) else None


def _matters(gain: Gain, played: Line, better: Line, at_least: int) -> bool:
    """Whether so many pawns of the gain hang on the choice between the lines, and the score bears that out."""
    side = played.board.turn
    at_stake = min(gain.net, final_net(better, side) - final_net(played, side))
    cost = centipawns(better.score) - centipawns(played.score)
    return at_stake >= at_least and cost >= _LEAST_COST_OF_A_PAWN * at_stake


def _loss(analyst: Analyst, played: Line, loss: Gain) -> Reason:
    reply = played.cut(loss.plies).reply()
    board, first = reply.board, reply.moves[0]
    if queening := _queening(reply):
        return Reason(Kind.PROMOTION, f"Lets {queening} promote, starting with {move_text(board, first)}", loss.plies)
    motif = find_motif(reply, loss)
    blow = line_text(board, reply.moves[: motif.plies if motif else 1]) + (f", which {motif.clause}" if motif else "")
    if (not motif or motif.plies == 1) and _was_threatened(analyst, played, loss):
        sentence = f"Ignores the threat of {blow}, and loses {loss}"
        return Reason(Kind.IGNORED_THREAT, sentence, loss.plies)
    if motif:
        return Reason(motif.kind, f"Loses {loss} to {blow}", loss.plies)
    victim = board.piece_type_at(first.to_square)
    kind = Kind.COMBINATION
    if victim and victim == max(loss.won) and is_free(board, first) and not loss.given:
        kind = Kind.HUNG_MAN
        if loss.won.total() == 1:
            return Reason(kind, f"Hangs {man(board, first.to_square)} to {blow}", loss.plies)
    elif victim and (victim in loss.won or first.to_square == played.moves[0].to_square):
        kind = Kind.LOSING_TRADE
    return Reason(kind, f"Loses {loss} to {blow}", loss.plies)


def _was_threatened(analyst: Analyst, played: Line, loss: Gain) -> bool:
    """Whether the reply would have won as much had the player passed, so that the move merely failed to meet it."""
    move, answer = played.moves[:2]
    passed = after_a_pass(played.board)
    if not passed or answer.to_square == move.to_square or not passed.is_legal(answer):
        return False
    if passed.is_capture(answer) and exchange_value(passed, answer) >= loss.net:
        return True
    threat = analyst.glance(passed)
    gain = lasting_gain(analyst.follow(threat), passed.turn) if threat.moves[0] == answer else None
    return bool(gain and gain.net >= loss.net)


def _miss(better: Line, gain: Gain) -> Reason:
    board, first = better.board, better.moves[0]
    is_plain = board.is_capture(first) and exchange_value(board, first) >= gain.net
    kind = Kind.MISSED_CAPTURE if is_plain else Kind.MISSED_TACTIC
    plies, clause = winning_clause(better, gain)
    return Reason(kind, f"Misses {line_text(board, better.moves[:plies])}, which {clause}", better_plies=gain.plies)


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


def is_recapture(board: chess.Board, move: chess.Move) -> bool:
    if not board.move_stack or board.peek().to_square != move.to_square:
        return False
    earlier = board.copy(stack=1)
    return earlier.is_capture(earlier.pop())


def _queening(line: Line) -> str | None:
    """The pawn of the side to move that ends the line as a piece, named by where it starts."""
    start, *_, end = line.boards()
    for square in chess.SquareSet(end.promoted & end.occupied_co[start.turn]):
        for move in reversed(line.moves[::2]):
            square = move.from_square if move.to_square == square else square
        return man(start, square)
    return None
