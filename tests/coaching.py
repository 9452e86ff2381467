"""Stored lines for the coach's tests, so that they need no search and hold for any evaluation."""

import chess
from chess.engine import Cp, PovScore, Score

from lancehead import Contribution, Explanation
from lancehead.coach.case import Case, Step
from lancehead.coach.lines import Line, after_a_pass, from_where_they_differ

GROUPS = ("Placement", "Mobility", "King shelter")


def board_of(start):
    """From a FEN, or from the moves of an opening."""
    if "/" in start:
        return chess.Board(start)
    board = chess.Board()
    for san in start.split():
        board.push_san(san)
    return board


def line_of(start, moves, score=0):
    board = start.copy() if isinstance(start, chess.Board) else board_of(start)
    first = board.copy()
    return Line(first, [board.push_san(san) for san in moves.split()], score if isinstance(score, Score) else Cp(score))


class StoredAnalyst:
    """Knows which moves no other can replace, one threat, one verdict, and a position that the evaluation dislikes."""

    def __init__(self, key="", threat="", verdict=0):
        self.engine, self.disliked = self, None
        self._key, self._threat, self._verdict = key.split(), threat, verdict

    def second_best(self, line, **_):
        lead = 1000 * (line.board.san(line.moves[0]) in self._key)
        return line._replace(score=Cp(line.score.score(mate_score=10_000) - lead))

    def with_a_free_move(self, board):
        if not (passed := after_a_pass(board)):
            return None
        try:
            return line_of(passed, self._threat) if self._threat else None
        except chess.IllegalMoveError:
            return None

    def glance(self, board):
        return Line(board, [], PovScore(Cp(self._verdict), chess.WHITE).pov(board.turn))

    def explain(self, board):
        """Each group costs the side that played the error a pawn."""
        cost = 100 * (self.disliked is not None and board == self.disliked.shown().end())
        white, black = (0, cost) if not cost or self.disliked.board.turn else (cost, 0)
        return Explanation(PovScore(Cp(0), chess.WHITE), tuple(Contribution(name, white, black) for name in GROUPS))


def step_of(start, moves, **knowledge):
    return Step(StoredAnalyst(**knowledge), line_of(start, moves))


def case_of(start, played, better, scores=(-80, 20), *, is_disliked=True, **knowledge):
    analyst = StoredAnalyst(**knowledge)
    played, better = (line_of(start, moves, score) for moves, score in zip((played, better), scores, strict=True))
    analyst.disliked = played if is_disliked else None
    return Case(analyst, *from_where_they_differ(played, better))
