"""How a line wins material: the plainest way, the piece that falls, and the words for it."""

from typing import NamedTuple

import chess

from lancehead.coach.analyst import Analyst
from lancehead.coach.case import Step
from lancehead.coach.lines import Line, is_forcing, is_recapture
from lancehead.coach.material import MINORS, Gain, exchange_value, gain_after, lasting_gain, lasting_net
from lancehead.coach.motifs import find_motif
from lancehead.coach.scores import mates_in
from lancehead.coach.wording import Phrase, PieceOn

_QUOTED_PLIES = 5
_AS_GOOD = 0.03  # in winning chances


class Win(NamedTuple):
    motifs: tuple[str, ...]
    plies: int  # the clause tells of the last of so many
    clause: Phrase  # as in "forks the king and the rook on a8, winning a rook"


def win_of(line: Line, gain: Gain) -> Win:
    """How the side to move wins `gain`."""
    line = line.cut(gain.plies)
    first = line.moves[0]
    if pawn := promoted_pawn(line):
        return Win((), 1, Phrase("promotes") if first.promotion else Phrase("leads to the promotion of {}", pawn))
    is_only_prize = list(gain.won.elements()) == [line.board.piece_type_at(first.to_square)] and not gain.given
    if is_only_prize and is_recapture(line.board, first):
        return Win((), 1, Phrase("takes back {}", gain))
    if motif := find_motif(line, gain):
        return Win((motif.kind,), motif.plies, Phrase("{}, winning {}", motif.clause, gain))
    return Win((), plies_to_the_capture(line, gain) or 1, Phrase("wins {}", gain))


def plies_to_the_capture(line: Line, gain: Gain) -> int | None:
    """Up to the capture that wins the best part of `gain` for the side to move. None if that is too far to quote."""
    side, prize = line.board.turn, max(gain.won)
    prizes = MINORS if prize in MINORS else {prize}
    boards = line.boards()
    for ply in range(0, min(len(line.moves), _QUOTED_PLIES), 2):
        move = line.moves[ply]
        taken = chess.PAWN if boards[ply].is_en_passant(move) else boards[ply].piece_type_at(move.to_square)
        is_traded = line.moves[ply + 1 : ply + 2] and gain_after(line, ply + 2, side).net <= 0 and ply + 2 < gain.plies
        is_last = not any(
            boards[n].piece_type_at(line.moves[n].to_square) in prizes for n in range(ply + 2, len(line.moves), 2)
        )
        if taken in prizes and boards[ply].is_capture(move) and (is_last or not is_traded):
            return ply + 1
    return None


def promoted_pawn(line: Line) -> PieceOn | None:
    """The pawn of the side to move that ends the line as a piece, where it starts."""
    start, *_, end = line.boards()
    for square in chess.SquareSet(end.promoted & end.occupied_co[start.turn]):
        for move in reversed(line.moves[::2]):
            square = move.from_square if move.to_square == square else square
        return PieceOn(start, square)
    return None


def sets_out_to_win(step: Step) -> bool:
    """Whether the move takes, checks or threatens something. If not, what falls later is not its doing."""
    if is_forcing(step.before, step.move) or not (threat := step.threat):
        return True
    return bool(mates_in(threat.score) or lasting_gain(threat, step.side))


def plainest(analyst: Analyst, line: Line) -> Line:
    """The followed line, or one that takes the same thing at once and is as good. It keeps its score."""
    board = line.board
    if line.score.is_mate() or not (gain := lasting_gain(line, board.turn)):
        return line
    prizes = MINORS if max(gain.won) in MINORS else {max(gain.won)}
    captures = [move for move in board.legal_moves if board.piece_type_at(move.to_square) in prizes]
    captures = [move for move in captures if board.is_capture(move) and exchange_value(board, move) > 0]
    if not captures or line.moves[0] in captures:
        return line
    plain = analyst.follow(analyst.after(board, max(captures, key=lambda move: exchange_value(board, move))))
    is_as_good = line.chances - plain.chances < _AS_GOOD and 2 * lasting_net(plain, board.turn) > gain.net
    return line._replace(moves=plain.moves) if is_as_good else line
