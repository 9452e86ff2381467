"""Counts what a line wins and loses."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain, takewhile
from typing import NamedTuple

import chess

from lancehead.coach.lines import SHOWN_PLIES, Line
from lancehead.coach.wording import listed
from lancehead.piece_values import PIECE_VALUES

MINORS = {chess.KNIGHT, chess.BISHOP}
PIECE = 2  # a gain of this many pawns counts as winning a piece: a knight for a pawn, or the exchange
_PLIES_FOR_A_PIECE, _PLIES_FOR_A_PAWN = 14, 6
_PLIES_TO_SECURE, _PLIES_TO_SETTLE = 3, 6
_NUMBERS = ("a", "two", "three", "four", "five", "six", "seven", "eight")
_MOST_NAMES = 4


class Gain(NamedTuple):
    """What one side has won and given after some plies of a line. Even trades are left out."""

    plies: int
    won: Counter[chess.PieceType]
    given: Counter[chess.PieceType]
    has_promoted: bool = False
    is_least: bool = False  # other defences lose other pieces, but no less

    @property
    def net(self) -> int:
        return sum(PIECE_VALUES[kind] * (self.won[kind] - self.given[kind]) for kind in chess.PIECE_TYPES)

    @property
    def has_extra_piece(self) -> bool:
        return self.won.total() - self.won[chess.PAWN] > self.given.total() - self.given[chess.PAWN]

    @property
    def is_only_pawns(self) -> bool:
        return set(self.won) == {chess.PAWN} and not self.given

    @property
    def is_prompt(self) -> bool:
        """Which pieces fall later than this depends on too many choices to be stated."""
        return self.plies <= (_PLIES_FOR_A_PIECE if self.net >= PIECE or self.has_extra_piece else _PLIES_FOR_A_PAWN)

    def __str__(self) -> str:
        """As in "a knight for a pawn"."""
        if self.has_promoted or len(self.won) + len(self.given) > _MOST_NAMES:
            return "material"
        won, given = _counted(self.won), _counted(self.given)
        officers = [[kind for kind in pieces.elements() if kind != chess.PAWN] for pieces in (self.won, self.given)]
        if officers[0] == [chess.ROOK] and officers[1] in ([chess.KNIGHT], [chess.BISHOP]):
            won, given = ["the exchange", *won[1:]], given[1:]
        words = f"{listed(won)} for {listed(given)}" if given else listed(won)
        return f"at least {words}" if self.is_least else words


def _counted(pieces: Counter[chess.PieceType]) -> list[str]:
    ordered = sorted(pieces.items(), reverse=True)
    words = [f"{_NUMBERS[count - 1]} {chess.piece_name(kind)}{'s' * (count > 1)}" for kind, count in ordered]
    return [word.replace("a queen", "the queen") for word in words]


def gain_after(line: Line, plies: int, side: chess.Color) -> Gain:
    boards = line.cut(plies).boards()
    start, end = boards[line.uncounted], boards[-1]
    won, given = _census(start, not side), _census(start, side)
    won.update(_census(end, side))
    given.update(_census(end, not side))
    won, given = won - given, given - won
    for ours, theirs in ((chess.KNIGHT, chess.BISHOP), (chess.BISHOP, chess.KNIGHT)):
        even = min(won[ours], given[theirs])
        won, given = won - Counter({ours: even}), given - Counter({theirs: even})
    return Gain(plies, won, given, bool(end.promoted), line.is_one_of_many)


def _census(board: chess.Board, side: chess.Color) -> Counter[chess.PieceType]:
    return Counter({kind: len(board.pieces(kind, side)) for kind in chess.PIECE_TYPES})


def owed(line: Line, gain: Gain) -> int:
    """For a line that ends where its side to move has `gain`: what it must first take back, in pawns."""
    return gain_after(line._replace(uncounted=0), len(line.moves), line.board.turn).net - gain.net


def final_net(line: Line, side: chess.Color) -> int:
    return gain_after(line, len(line.moves), side).net


def lasting_gain(line: Line, side: chess.Color) -> Gain | None:
    """The first gain, at a pause in a followed line, that `side` keeps. A piece goes before a pawn."""
    gains = [gain_after(line, plies, side) for plies in line.pauses()]
    kept = gains[-1].net
    lasting = [gain for gain in chain(gains, _gains_on_the_run(line, side)) if _is_kept(gain, gains)]
    pawn = next((gain for gain in gains if gain.is_prompt and 0 < gain.net <= kept), None)
    if pawn and gains[-1].is_only_pawns and all(gain.is_only_pawns for gain in lasting):
        return pawn  # which pawns fall after the first depends on the play
    if lasting:
        first, stop = lasting[0], next(gain.plies for gain in gains if gain.plies >= lasting[0].plies)
        greater = (gain for gain in lasting if gain.plies <= stop and gain.net > first.net + PIECE)
        return next(greater, first)  # a hunt may take a bishop on its way to the queen
    if kept >= PIECE and not line.score.is_mate():  # the fruit of a long sequence
        return gains[-1]
    return pawn


def _is_kept(gain: Gain, gains: list[Gain]) -> bool:
    """For a piece's worth. A side that is ahead often gives a little back, for reasons of its own."""
    is_secured = any(later.plies >= gain.plies + _PLIES_TO_SECURE and later.net >= gain.net for later in gains)
    least_kept = gain.net / 2 if is_secured else max(gain.net - 1, 1 if gains[-1].has_extra_piece else PIECE)
    return gain.is_prompt and gain.net >= PIECE and (gains[-1].net >= least_kept or _is_settled(gain, gains))


def _is_settled(gain: Gain, gains: list[Gain]) -> bool:
    """Whether it stands for so long that whatever is given up afterwards is another story."""
    held = takewhile(lambda later: later.net >= gain.net, (later for later in gains if later.plies > gain.plies))
    return any(later.plies >= gain.plies + _PLIES_TO_SETTLE for later in held)


def _gains_on_the_run(line: Line, side: chess.Color) -> Iterator[Gain]:
    """A hunt with check after check has no pause, so count whenever the hunted side does not hit back."""
    for plies, (board, move) in enumerate(zip(line.boards(), line.moves, strict=False)):
        if plies and board.turn != side and not (board.is_capture(move) or board.gives_check(move)):
            yield gain_after(line, plies, side)


def lasting_net(line: Line, side: chess.Color) -> int:
    gain = lasting_gain(line, side)
    return gain.net if gain else 0


def plies_to_show(line: Line, gain: Gain, side: chess.Color) -> int:
    """Far enough to see that the gain is kept."""
    later = (plies for plies in line.pauses() if plies >= max(gain.plies + _PLIES_TO_SECURE, SHOWN_PLIES))
    return next((plies for plies in later if gain_after(line, plies, side).net >= gain.net), len(line.moves))


def value_at(board: chess.Board, square: chess.Square) -> int:
    kind = board.piece_type_at(square)
    return PIECE_VALUES[kind] if kind else 0


def cheapest_capture(board: chess.Board, square: chess.Square) -> chess.Move | None:
    captures = board.generate_legal_moves(to_mask=chess.BB_SQUARES[square])
    return min(captures, key=lambda move: value_at(board, move.from_square), default=None)


def exchange_value(board: chess.Board, move: chess.Move) -> int:
    """What the move nets once both sides have taken on its square for as long as it pays (SEE)."""
    taken = PIECE_VALUES[chess.PAWN] if board.is_en_passant(move) else value_at(board, move.to_square)
    if board.is_castling(move):
        return 0
    after = board.copy(stack=False)
    after.push(move)
    promotion = PIECE_VALUES[move.promotion] - PIECE_VALUES[chess.PAWN] if move.promotion else 0
    answer = cheapest_capture(after, move.to_square)
    return taken + promotion - (max(exchange_value(after, answer), 0) if answer else 0)
