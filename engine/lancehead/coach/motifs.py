"""Names the tactic by which a line wins material.

A pattern on the board is not enough. The line must go on to use it, by taking a piece that is part of the net gain.
"""

from collections.abc import Iterator
from typing import NamedTuple

import chess

from lancehead.coach.features import lined_up, safe_moves
from lancehead.coach.lines import Line, after_a_pass
from lancehead.coach.material import MINORS, Gain, cheapest_capture, exchange_value, owed, value_at
from lancehead.coach.registry import Advice, kind
from lancehead.coach.wording import Phrase, PieceOn

SEE_TACTICS = Advice(
    "See your opponent's tactics",
    "Notice your undefended pieces, and any two that share a line or a knight's fork. Then try each check and "
    "capture that your move allows.",
)
KEEP_PIECES_SAFE = Advice(
    "Keep your pieces safe",
    "Before you move, count the attackers and defenders of the square that you go to, and of whatever that "
    "piece was guarding.",
)
FORK, PIN, SKEWER, DISCOVERED_ATTACK, COMBINATION = (
    kind(name, SEE_TACTICS) for name in ("fork", "pin", "skewer", "discovered attack", "combination")
)
TRAPPED_PIECE = kind("trapped man", KEEP_PIECES_SAFE)

_LATEST_PLY = 4  # a tactic that starts after this is too far off to quote
_PLIES_TO_COLLECT = 4


class Motif(NamedTuple):
    kind: str
    plies: int  # the move that it describes is the last of so many
    clause: Phrase  # as in "forks the king and the rook on a8"


def find_motif(line: Line, gain: Gain) -> Motif | None:
    """The side to move wins `gain`, and the line ends there."""
    prizes = set(gain.won) - {chess.PAWN} or {chess.PAWN}
    prizes |= MINORS if prizes & MINORS else set()
    boards, first = line.boards(), line.moves[0]
    debt = owed(line, gain)
    is_plain = line.board.is_capture(first) and exchange_value(line.board, first) - debt >= gain.net
    for ply in range(0, min(len(line.moves), _LATEST_PLY + 1), 2):
        blow = _Blow(line, boards, ply, prizes)
        if not ply and debt >= value_at(line.board, first.to_square):  # it only takes back
            blow.takes_prize = blow.cashes_in = False
        for name, pattern in _PATTERNS:
            if (not is_plain or (pattern is _pin and blow.cashes_in)) and (clause := pattern(blow)):
                return Motif(name, ply + 1, clause)
        if blow.cashes_in or is_plain:
            break
    return None


class _Blow:
    """One move of the winning side, and what comes of it."""

    def __init__(self, line: Line, boards: list[chess.Board], ply: int, prizes: set[chess.PieceType]) -> None:
        self.before, self.after, self.move = boards[ply], boards[ply + 1], line.moves[ply]
        self.side, self.square = self.before.turn, self.move.to_square
        self._sequel = line.moves[ply + 1 :]
        self._prizes = prizes
        self.takes_prize = self.before.piece_type_at(self.square) in prizes and self.before.is_capture(self.move)
        self.is_taken_back = any(move.to_square == self.square for move in self._sequel[:1])
        self.cashes_in = self.takes_prize and not self.is_taken_back

    def taker_of(self, square: chess.Square, *, may_flee: bool = False) -> chess.Square | None:
        """If the enemy on `square` is a prize and soon falls, where the piece that takes it now stands."""
        if self.cashes_in or self.after.piece_type_at(square) not in self._prizes:
            return None
        origins: dict[chess.Square, chess.Square] = {}
        can_wait = self.after.is_pinned(not self.side, square)
        for ply, move in enumerate(self._sequel if can_wait else self._sequel[:_PLIES_TO_COLLECT]):
            origins[move.to_square] = origins.pop(move.from_square, move.from_square)
            if move.from_square == square:
                is_desperado = not ply and self.after.is_capture(move) and square in self.after.attacks(self.square)
                if is_desperado and any(each.to_square == move.to_square for each in self._sequel[1:2]):
                    return self.square
                if not may_flee:
                    return None
                square = move.to_square
            elif move.to_square == square:
                return origins[square]
        return None

    def enemies(self, mask: chess.Bitboard) -> list[chess.Square]:
        """The most valuable first."""
        squares = chess.SquareSet(mask & self.after.occupied_co[not self.side])
        return sorted(squares, key=lambda square: -value_at(self.after, square))

    def threatens(self, attacker: chess.Square, target: chess.Square) -> bool:
        is_dearer = value_at(self.after, target) > value_at(self.after, attacker)
        return is_dearer or not self.after.is_attacked_by(not self.side, target)

    def pins(self) -> Iterator[tuple[chess.Square, chess.Square, chess.Square]]:
        for slider in chess.SquareSet(self.after.occupied_co[self.side] & ~self.after.pawns):
            for front, rear in lined_up(self.after, slider):
                if value_at(self.after, rear) > value_at(self.after, front) and self.threatens(slider, rear):
                    yield slider, front, rear

    def name(self, square: chess.Square, attacker: chess.Square | None = None) -> PieceOn:
        return PieceOn(self.after, square, attacker)


def _fork(blow: _Blow) -> Phrase | None:
    attacked = blow.enemies(blow.after.attacks_mask(blow.square))
    won = [square for square in attacked if blow.taker_of(square) == blow.square]
    others = [square for square in attacked if square not in won[:1] and blow.threatens(blow.square, square)]
    if not won or not others or value_at(blow.after, others[0]) < min(value_at(blow.after, won[0]), 3):
        return None
    return Phrase(
        "forks {} and {}", *(blow.name(each, blow.square) for each in attacked if each in (won[0], others[0]))
    )


def _discovered_attack(blow: _Blow) -> Phrase | None:
    if blow.before.is_castling(blow.move):
        return None
    for slider in chess.SquareSet(blow.after.occupied_co[blow.side] & blow.before.occupied_co[blow.side]):
        for target in blow.enemies(blow.after.attacks_mask(slider) & ~blow.before.attacks_mask(slider)):
            mover_wins = any(blow.taker_of(each) == blow.square for each in blow.enemies(chess.BB_ALL))
            is_threat = blow.threatens(slider, target) and blow.after.piece_type_at(target) != chess.PAWN
            if blow.after.piece_type_at(target) == chess.KING:
                if mover_wins or blow.takes_prize:
                    return Phrase("uncovers check")
            elif blow.taker_of(target) == slider or (mover_wins and is_threat):
                return Phrase("uncovers an attack on {}", blow.name(target, slider))
    return None


def _skewer(blow: _Blow) -> Phrase | None:
    for front, rear in lined_up(blow.after, blow.square):
        if value_at(blow.after, front) > value_at(blow.after, rear) and blow.taker_of(rear) == blow.square:
            return Phrase("skewers {} and {}", blow.name(front), blow.name(rear, blow.square))
    return None


def _pin(blow: _Blow) -> Phrase | None:
    for slider, front, rear in blow.pins():
        falls = blow.taker_of(front, may_flee=blow.after.piece_type_at(rear) == chess.KING) is not None
        if slider == blow.square and (falls or blow.taker_of(rear) == slider):
            return Phrase("pins {} to {}", blow.name(front), blow.name(rear, slider))
        if falls and front in blow.after.attacks(blow.square) and not blow.is_taken_back:
            return Phrase("attacks {} while it is pinned to {}", blow.name(front, blow.square), blow.name(rear, slider))
        is_sole_guard = list(blow.after.attackers(not blow.side, blow.square)) == [front]
        if blow.cashes_in and slider != blow.square and is_sole_guard:
            return Phrase("uses the pin of {} to {}", blow.name(front), blow.name(rear, slider))
    return None


def _trap(blow: _Blow) -> Phrase | None:
    board = blow.after
    if board.is_check():
        return None
    for square in blow.enemies(~board.pawns & ~board.kings):
        if blow.taker_of(square, may_flee=True) is None or board.is_pinned(board.turn, square):
            continue
        is_attacked = any(blow.threatens(attacker, square) for attacker in board.attackers(blow.side, square))
        flights = board.generate_legal_moves(from_mask=chess.BB_SQUARES[square])
        is_new = square in board.attacks(blow.square) or safe_moves(blow.before, square) > 0
        if is_attacked and is_new and all(exchange_value(board, flight) < 0 for flight in flights):
            return Phrase("traps {}", blow.name(square))
    return None


def _removed_defender(blow: _Blow) -> Phrase | None:
    if blow.before.is_capture(blow.move) and blow.is_taken_back:
        for square in blow.enemies(blow.before.attacks_mask(blow.square)):
            if blow.taker_of(square) in list(blow.before.attackers(blow.side, square)):
                return Phrase("removes a defender of {}", blow.name(square))
    return None


def _mate_threat(blow: _Blow) -> Phrase | None:
    passed = after_a_pass(blow.after)
    return Phrase("threatens mate") if passed and not blow.cashes_in and mating_move(passed) else None


def mating_move(board: chess.Board) -> chess.Move | None:
    board = board.copy(stack=False)
    for move in list(board.legal_moves):
        board.push(move)
        if board.is_checkmate():
            return move
        board.pop()
    return None


def pin_on(board: chess.Board, square: chess.Square) -> PieceOn | None:
    """The dearer piece behind the one on `square`, if that is pinned."""
    for slider in board.attackers(not board.color_at(square), square):
        for front, rear in lined_up(board, slider):
            if front == square and value_at(board, rear) > max(value_at(board, front), value_at(board, slider)):
                return PieceOn(board, rear, slider)
    return None


def is_free(board: chess.Board, move: chess.Move) -> bool:
    """Whether the move takes a piece, and cannot be answered by taking back."""
    after = board.copy(stack=False)
    after.push(move)
    return board.is_capture(move) and not cheapest_capture(after, move.to_square)


_PATTERNS = (
    (DISCOVERED_ATTACK, _discovered_attack),
    (FORK, _fork),
    (SKEWER, _skewer),
    (PIN, _pin),
    (TRAPPED_PIECE, _trap),
    (COMBINATION, _removed_defender),
    (COMBINATION, _mate_threat),
)
