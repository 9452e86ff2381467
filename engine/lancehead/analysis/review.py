"""Judges each move of a game by the winning chances that it gave away."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import chess
import chess.pgn
from chess.engine import PovScore

from lancehead.compiled.search.values import DRAW
from lancehead.engine.controller import Controller
from lancehead.engine.translation import to_score
from lancehead.evaluation.chances import Curve
from lancehead.evaluation.explanation import Explanation, explain
from lancehead.evaluation.quiet import is_quiet
from lancehead.search.limits import Control, Limits
from lancehead.search.reports import Line, Listener

LINE_PLIES = 8  # a line is cut here, unless men are still being taken
_LONGEST_LINE = 20
_PEOPLES_CURVE = Curve(midpoint=0, spread=200)  # over centipawns
_SETTLING = Limits(depth=6, nodes=20_000)


class Severity(NamedTuple):
    name: str
    symbol: str
    nag: int
    threshold: float  # the winning chances lost


SEVERITIES = (
    Severity("inaccuracy", "?!", chess.pgn.NAG_DUBIOUS_MOVE, 0.1),
    Severity("mistake", "?", chess.pgn.NAG_MISTAKE, 0.2),
    Severity("blunder", "??", chess.pgn.NAG_BLUNDER, 0.3),
)


class Outlook(NamedTuple):
    """Where a move leads."""

    moves: list[chess.Move]  # the move, and the best play after it
    score: PovScore
    chances: float  # for its player
    end: chess.Board
    explanation: Explanation  # of the end


class Fault(NamedTuple):
    severity: Severity
    board: chess.Board  # before the move
    played: Outlook
    better: Outlook


class Review(NamedTuple):
    game: chess.pgn.Game
    scores: list[PovScore]  # at the start, and after each move
    faults: dict[int, Fault]  # by the move's index in the main line, in order


def winning_chances(line: Line) -> float:
    """The expected points of the side to move, from 0 to 1.

    The curve is gentler than the engine's own, by which a small slip all but loses, and no later blunder matters.
    """
    return _PEOPLES_CURVE.win_chance(line.centipawns)


def severity_of(chances_lost: float) -> Severity | None:
    return next((each for each in reversed(SEVERITIES) if round(chances_lost, 6) >= each.threshold), None)


class Reviewer:
    def __init__(self, controller: Controller, limits: Limits) -> None:
        self._controller, self._limits = controller, limits

    def review(self, game: chess.pgn.Game, on_move: Callable[[], object]) -> Review:
        """Goes from the last move to the first, so that the table brings hindsight to the earlier positions."""
        self._controller.new_game()
        board = game.end().board()
        is_drawn = board.is_insufficient_material() or board.is_fifty_moves() or board.is_repetition()
        after = Line((), DRAW, 0, 0) if is_drawn else self._best_line(board, self._limits)
        scores, faults = [to_score(after, board.turn)], {}
        while board.move_stack:
            move = board.pop()
            best = self._best_line(board, self._limits)
            if move != best.moves[0] and (fault := self._judge(board, move, best, after)):
                faults[len(board.move_stack)] = fault
            scores.append(to_score(best, board.turn))
            after = best
            on_move()
        return Review(game, scores[::-1], dict(sorted(faults.items())))

    def _judge(self, board: chess.Board, move: chess.Move, best: Line, after: Line) -> Fault | None:
        offered, kept = winning_chances(best), 1 - winning_chances(after)
        if not (severity := severity_of(offered - kept)):
            return None
        played = self._outlook(board, [move, *after.moves], to_score(after, not board.turn), kept)
        better = self._outlook(board, best.moves, to_score(best, board.turn), offered)
        return Fault(severity, board.copy(stack=False), played, better)

    def _outlook(self, board: chess.Board, moves: Sequence[chess.Move], score: PovScore, chances: float) -> Outlook:
        """Follow a line to a quiet position, since the evaluation means little in the middle of an exchange."""
        end, planned = board.copy(), list(moves)
        shown = max(LINE_PLIES, _LONGEST_LINE * score.is_mate())
        for ply in range(_LONGEST_LINE):
            if ply == len(planned):
                shown = min(shown, ply)
                planned += self._best_line(end, _SETTLING).moves[:1]
            if ply == len(planned) or (ply >= shown and is_quiet(end, planned[ply])):
                break
            end.push(planned[ply])
        explanation = explain(self._controller.workspace.searchers[0].evaluator, end)
        return Outlook(end.move_stack[len(board.move_stack) :], score, chances, end.copy(stack=False), explanation)

    def _best_line(self, board: chess.Board, limits: Limits) -> Line:
        return self._controller.search(board, limits, Control(), Listener()).lines[0]
