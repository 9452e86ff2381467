"""Plays with the textbook search while the real engine is still being compiled: weakly, but legally and on time."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress

import chess

from lancehead.compiled.search.values import MATE
from lancehead.engine.search.limits import Control, Limits
from lancehead.engine.search.reports import Effort, Line, Listener, Report
from lancehead.piece_values import material
from lancehead.textbook import alpha_beta

_CENTRE, _WIDE_CENTRE = chess.BB_CENTER, 0x00003C3C3C3C0000
_DEEPEST = 8


class ChessGame:
    """Chess for `textbook`. White is player 0, and a mate is worth more the sooner it comes."""

    def __init__(self, board: chess.Board) -> None:
        self._root = board.copy(stack=False)

    def initial_state(self) -> chess.Board:
        return self._root

    def player(self, state: chess.Board) -> int:
        return 0 if state.turn == chess.WHITE else 1

    def actions(self, state: chess.Board) -> Iterable[chess.Move]:
        return state.legal_moves

    def result(self, state: chess.Board, action: chess.Move) -> chess.Board:
        after = state.copy(stack=False)
        after.push(action)
        return after

    def is_terminal(self, state: chess.Board) -> bool:
        if not any(state.generate_legal_moves()):
            return True
        return state is not self._root and (state.is_insufficient_material() or state.halfmove_clock >= 100)

    def utility(self, state: chess.Board) -> Sequence[float]:
        prize = MATE - (state.ply() - self._root.ply()) if state.is_checkmate() else 0
        return (-prize, prize) if state.turn == chess.WHITE else (prize, -prize)


class _OutOfTimeError(Exception):
    pass


class _HurriedGame(ChessGame):
    """Tries the biggest captures first, and gives up when told."""

    def __init__(self, board: chess.Board, root_moves: Sequence[chess.Move]) -> None:
        super().__init__(board)
        self._root_moves = root_moves
        self.nodes = 0
        self.should_stop: Callable[[], bool] = lambda: False

    def actions(self, state: chess.Board) -> Iterable[chess.Move]:
        moves = self._root_moves if state is self._root and self._root_moves else state.legal_moves
        return sorted(moves, key=lambda move: -(state.piece_type_at(move.to_square) or 0))

    def result(self, state: chess.Board, action: chess.Move) -> chess.Board:
        if self.should_stop():
            raise _OutOfTimeError
        self.nodes += 1
        return super().result(state, action)


def search(
    board: chess.Board, limits: Limits, control: Control, listener: Listener, should_stop: Callable[[], bool]
) -> Report:
    """The board must have a legal move. One ply is always searched."""
    game = _HurriedGame(board, limits.root_moves)
    with suppress(_OutOfTimeError):
        for depth in range(1, min(limits.depth or _DEEPEST, _DEEPEST) + 1):
            value, move = alpha_beta(game, game.initial_state(), depth, _estimate)
            assert move is not None
            line = Line([move], int(value if board.turn == chess.WHITE else -value), depth, depth)
            if line.mate is not None and line.mate != 1:  # without its line, a mate would upset match runners
                line = line._replace(value=10_000 if line.value > 0 else -10_000)
            listener.on_report(Report([line], Effort(control.elapsed(), game.nodes)))
            game.should_stop = lambda: should_stop() or game.nodes >= (limits.nodes or game.nodes + 1)
            if line.mate:
                break
    return Report([line], Effort(control.elapsed(), game.nodes))


def _estimate(board: chess.Board) -> float:
    """For White: material, and a little for pawns and minor pieces near the centre."""
    value = 0
    for color, sign in ((chess.WHITE, 1), (chess.BLACK, -1)):
        value += sign * 100 * material(board, color)
        light = (board.pawns | board.knights | board.bishops) & board.occupied_co[color]
        value += sign * 10 * ((light & _CENTRE).bit_count() + (light & _WIDE_CENTRE).bit_count())
    return value
