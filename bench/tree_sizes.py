"""Counts the positions that four searches visit, depth by depth, from one board."""

import random
from collections.abc import Sequence
from itertools import accumulate

import chess

from lancehead.compiled.board.make import play
from lancehead.compiled.board.moves import Move
from lancehead.compiled.board.pieces import WHITE
from lancehead.compiled.board.position import Position
from lancehead.compiled.evaluation.evaluate import evaluate
from lancehead.compiled.search.params import TUNABLES
from lancehead.compiled.search.values import MATE
from lancehead.engine.controller import Controller
from lancehead.engine.search.limits import Control, Limits
from lancehead.engine.search.reports import Effort, Listener, Report
from lancehead.engine.search.workspace import Workspace
from lancehead.native.bridge import legal_moves, to_position
from lancehead.native.perft import MoveCounter
from lancehead.textbook import alpha_beta

ORDERING_SWITCHES = ("use_table", "use_killers")


def minimax(board: chess.Board, depth: int) -> list[Effort]:
    """It visits every position, so perft can count them. The times would be perft's, and are left at 0."""
    counter = MoveCounter()
    return [Effort(0, nodes) for nodes in accumulate(counter.count(board, ply) for ply in range(1, depth + 1))]


def unordered(board: chess.Board, depth: int) -> list[Effort]:
    """The times would be the interpreter's, and are left at 0."""
    efforts = []
    for plies in range(1, depth + 1):
        game = _ShuffledChess(board)
        alpha_beta(game, game.initial_state(), plies, game.estimate)
        efforts.append(Effort(0, game.nodes))
    return efforts


def ordered(board: chess.Board, depth: int) -> list[Effort]:
    """Aspiration goes too, since it searches less deep after failing high."""
    switches = {name: 0 for name in TUNABLES if name.startswith("use_") and name not in ORDERING_SWITCHES}
    return _deepen(board, depth, switches | {"aspiration_depth": depth + 1})


def full(board: chess.Board, depth: int) -> list[Effort]:
    return _deepen(board, depth, {})


def _deepen(board: chess.Board, depth: int, params: dict[str, int]) -> list[Effort]:
    """Each depth includes the shallower iterations before it."""
    controller, log = Controller(print), _EffortLog()
    for name, value in params.items():
        controller.set_option(name, str(value))
    log.on_report(controller.search(board, Limits(depth=depth), Control(), log))
    return log.efforts


class _EffortLog(Listener):
    def __init__(self) -> None:
        self.efforts: list[Effort] = []

    def on_report(self, report: Report) -> None:
        if report.lines[0].bound == "exact":
            self.efforts.append(report.effort)


class _ShuffledChess:
    """Chess for `textbook`, on the compiled board, with the moves in random order."""

    def __init__(self, board: chess.Board) -> None:
        self.nodes = 0
        self._root, self._random = to_position(board), random.Random(0)
        self._workspace = Workspace(hash_megabytes=1)
        self._evaluator = self._workspace.searchers[0].evaluator

    def initial_state(self) -> Position:
        return self._root

    def player(self, state: Position) -> int:
        return 0 if state.side == WHITE else 1

    def actions(self, state: Position) -> list[Move]:
        moves = sorted(legal_moves(state))
        self._random.shuffle(moves)
        return moves

    def result(self, state: Position, action: Move) -> Position:
        self.nodes += 1
        after = Position()
        play(state, action, after)
        return after

    def is_terminal(self, state: Position) -> bool:
        return not legal_moves(state)

    def utility(self, state: Position) -> Sequence[float]:
        prize = MATE if state.checkers else 0
        return (-prize, prize) if state.side == WHITE else (prize, -prize)

    def estimate(self, state: Position) -> float:
        value = evaluate(self._evaluator, state)
        return value if state.side == WHITE else -value
