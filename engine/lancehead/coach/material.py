"""Counts what a line wins and loses."""

from collections import Counter
from typing import NamedTuple

import chess

from lancehead.coach.lines import Line
from lancehead.coach.wording import listed

VALUES = {chess.PAWN: 1, chess.KNIGHT: 3, chess.BISHOP: 3, chess.ROOK: 5, chess.QUEEN: 9, chess.KING: 100}
MINORS = {chess.KNIGHT, chess.BISHOP}
PIECE = 2  # a gain of this many pawns counts as winning a piece: a knight for a pawn, or the exchange
# A gain that comes later than this is not the first move's doing.
_PLIES_FOR_A_PIECE, _PLIES_FOR_A_PAWN = 14, 6
_NUMBERS = ("a", "two", "three", "four")


class Gain(NamedTuple):
    """What one side has won and given after some plies of a line. Even trades are left out."""

    plies: int
    won: Counter[chess.PieceType]
    given: Counter[chess.PieceType]
    has_new_piece: bool  # a pawn has promoted and survives, so the counts are not all captures

    @property
    def net(self) -> int:
        return sum(VALUES[kind] * (self.won[kind] - self.given[kind]) for kind in chess.PIECE_TYPES)

    def __str__(self) -> str:
        """As in "a knight for a pawn"."""
        if self.has_new_piece or self.won.total() + self.given.total() > len(_NUMBERS):
            return "material"
        won, given = _counted(self.won), _counted(self.given)
        pieces = [[kind for kind in men.elements() if kind != chess.PAWN] for men in (self.won, self.given)]
        if pieces[0] == [chess.ROOK] and pieces[1] in ([chess.KNIGHT], [chess.BISHOP]):
            won, given = ["the exchange", *won[1:]], given[1:]
        return f"{listed(won)} for {listed(given)}" if given else listed(won)


def _counted(men: Counter[chess.PieceType]) -> list[str]:
    ordered = sorted(men.items(), reverse=True)
    words = [f"{_NUMBERS[count - 1]} {chess.piece_name(kind)}{'s' * (count > 1)}" for kind, count in ordered]
    return [word.replace("a queen", "the queen") for word in words]


def gain_after(line: Line, plies: int, side: chess.Color) -> Gain:
    start, *_, end = line.cut(plies).boards()
    won, given = _men(start, not side), _men(start, side)
    won.update(_men(end, side))
    given.update(_men(end, not side))
    won, given = won - given, given - won
    for ours, theirs in ((chess.KNIGHT, chess.BISHOP), (chess.BISHOP, chess.KNIGHT)):
        even = min(won[ours], given[theirs])
        won, given = won - Counter({ours: even}), given - Counter({theirs: even})
    return Gain(plies, won, given, bool(end.promoted))


def _men(board: chess.Board, side: chess.Color) -> Counter[chess.PieceType]:
    return Counter({kind: len(board.pieces(kind, side)) for kind in chess.PIECE_TYPES})


def final_net(line: Line, side: chess.Color) -> int:
    return gain_after(line, len(line.moves), side).net


def lasting_gain(line: Line, side: chess.Color) -> Gain | None:
    """The first gain, at a pause in a followed line, that `side` still has at its end. A piece goes before a pawn."""
    gains = [gain_after(line, plies, side) for plies in line.pauses()]
    kept = gains[-1].net
    for gain in gains:
        if gain.plies <= _PLIES_FOR_A_PIECE and gain.net >= PIECE and kept >= max(gain.net - 1, PIECE):
            return gain
    return next((gain for gain in gains if gain.plies <= _PLIES_FOR_A_PAWN and 0 < gain.net <= kept), None)


def value_at(board: chess.Board, square: chess.Square) -> int:
    kind = board.piece_type_at(square)
    return VALUES[kind] if kind else 0


def cheapest_capture(board: chess.Board, square: chess.Square) -> chess.Move | None:
    captures = board.generate_legal_moves(to_mask=chess.BB_SQUARES[square])
    return min(captures, key=lambda move: value_at(board, move.from_square), default=None)


def exchange_value(board: chess.Board, move: chess.Move) -> int:
    """What the move nets once both sides have taken on its square for as long as it pays (SEE)."""
    taken = VALUES[chess.PAWN] if board.is_en_passant(move) else value_at(board, move.to_square)
    if board.is_castling(move):
        return 0
    after = board.copy(stack=False)
    after.push(move)
    promotion = VALUES[move.promotion] - VALUES[chess.PAWN] if move.promotion else 0
    answer = cheapest_capture(after, move.to_square)
    return taken + promotion - (max(exchange_value(after, answer), 0) if answer else 0)
