"""How a line wins material: the plainest way, the piece that falls, and the words for it."""

from typing import NamedTuple

import chess

from lancehead.coach.analyst import Analyst
from lancehead.coach.case import Step
from lancehead.coach.features import en_prise
from lancehead.coach.lines import Line, is_forcing, is_recapture
from lancehead.coach.material import (
    MINORS,
    PIECE,
    Gain,
    exchange_value,
    gain_after,
    lasting_gain,
    lasting_net,
    owed,
    value_at,
)
from lancehead.coach.motifs import find_motif
from lancehead.coach.scores import mates_in
from lancehead.coach.wording import Phrase, PieceOn
from lancehead.piece_values import PIECE_VALUES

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
    if _takes_more_than(line, gain):
        return Win((), 1, Phrase("takes {}, winning {} in all", PieceOn(line.board, first.to_square), gain))
    is_plain = _taken(line.board, first) in _prizes(gain) and exchange_value(line.board, first) >= PIECE
    if is_plain and (gain.is_least or (gain.won + gain.given).total() > 2):  # what else falls is by the way
        return Win((), 1, Phrase("takes {}", PieceOn(line.board, first.to_square)))
    return Win((), plies_to_the_capture(line, gain) or 1, Phrase("wins {}", gain))


def plies_to_the_capture(line: Line, gain: Gain) -> int | None:
    """Up to the capture that wins the best part of `gain` for the side to move. None if that is too far to quote."""
    if _takes_more_than(line, gain):
        return 1
    boards, prizes = line.boards(), _prizes(gain)
    debt, line = owed(line, gain), line._replace(uncounted=0)
    captures = [ply for ply in range(0, len(line.moves), 2) if _taken(boards[ply], line.moves[ply]) in prizes]
    gainful = (ply for ply in captures if ply == captures[-1] or gain_after(line, ply + 2, line.board.turn).net > debt)
    ply = next(gainful, _QUOTED_PLIES)
    return ply + 1 if ply < _QUOTED_PLIES else None


def _taken(board: chess.Board, move: chess.Move) -> chess.PieceType | None:
    return (board.piece_type_at(move.to_square) or chess.PAWN) if board.is_capture(move) else None


def _prizes(gain: Gain) -> set[chess.PieceType]:
    return MINORS if max(gain.won) in MINORS else {max(gain.won)}


def _takes_more_than(line: Line, gain: Gain) -> bool:
    """Whether the first move takes a dearer piece than is won, since something is given back later."""
    first = line.moves[0]
    is_dearer = value_at(line.board, first.to_square) > PIECE_VALUES[max(gain.won)]
    return (
        line.board.is_capture(first) and is_dearer and exchange_value(line.board, first) - owed(line, gain) > gain.net
    )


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
    attacks = en_prise(step.after, not step.side, by=chess.BB_SQUARES[step.square])
    if attacks or is_forcing(step.before, step.move) or not (threat := step.threat):
        return True
    return bool(mates_in(threat.score) or lasting_gain(threat, step.side))


def plainest(analyst: Analyst, line: Line) -> Line:
    """The followed line, or one that takes the same thing at once and is as good. It keeps its score."""
    board = line.board
    if line.score.is_mate() or not (gain := lasting_gain(line, board.turn)):
        return line
    prizes = _prizes(gain)
    captures = [move for move in board.legal_moves if _taken(board, move) in prizes]
    captures = [move for move in captures if exchange_value(board, move) > 0]
    if not captures or line.moves[0] in captures:
        return line
    plain = analyst.follow(analyst.after(board, max(captures, key=lambda move: exchange_value(board, move))))
    is_as_good = line.chances - plain.chances < _AS_GOOD and 2 * lasting_net(plain, board.turn) > gain.net
    return line._replace(moves=plain.moves) if is_as_good else line
