"""The horizon effect: a search that stops in the middle of an exchange, and quiescence search as the cure."""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

import chess

from lancehead.ui.lessons.plain_chess import PlainChess
from lancehead.ui.lessons.tree import Tree, grow

MAX_POSITIONS = 100_000  # of one search with quiescence; captures can multiply without measure
_NOTICEABLE = 50  # centipawns


class Line(NamedTuple):
    value: float  # for White
    moves: Sequence[chess.Move] = ()


class Sight(NamedTuple):
    """What is seen at one depth. A search that ran past `MAX_POSITIONS` has no line."""

    depth: int
    plain: Line
    settled: Line | None  # the plain line, with the captures after it played out
    quiescent: Line | None  # the best line when that is done at every leaf

    @property
    def is_fooled(self) -> bool:
        return self.settled is not None and abs(self.settled.value - self.plain.value) >= _NOTICEABLE


class _TooManyCapturesError(Exception):
    pass


def sights(game: PlainChess, tree: Tree) -> Iterator[Sight]:
    """One for each depth up to the tree's."""
    deepest, is_affordable = len(list(tree.levels())), True
    for depth in range(1, deepest + 1):
        grown = tree if depth == deepest else grow(game, depth)
        plain, end = Line(grown.values[0], grown.best_line()), game.initial_state()
        for move in plain.moves:
            end = game.result(end, move)
        quiescent = with_quiescence(game, game.initial_state(), depth) if is_affordable else None
        is_affordable = quiescent is not None
        captures = with_quiescence(game, end, 0)
        yield Sight(depth, plain, captures and Line(captures.value, [*plain.moves, *captures.moves]), quiescent)


def with_quiescence(game: PlainChess, start: chess.Board, depth: int) -> Line | None:
    """Alpha-beta that goes on past `depth`, where a side that is not in check may capture, promote or stand pat."""
    positions = 0

    def search(board: chess.Board, depth: int, alpha: float, beta: float) -> Line:
        """In negamax form: the values are for the side to move."""
        nonlocal positions
        if (positions := positions + 1) > MAX_POSITIONS:
            raise _TooManyCapturesError
        if game.is_terminal(board):
            return Line(game.utility(board)[game.player(board)])
        may_stand = depth <= 0 and not board.is_check()
        best = Line(game.estimate(board)[game.player(board)] if may_stand else -math.inf)
        if best.value >= beta:
            return best
        moves = list(_loud_moves(board) if may_stand else board.legal_moves)
        if board is not game.initial_state():  # the root keeps its order, to break ties as the plain search does
            moves.sort(key=lambda move: _promise(board, move), reverse=True)
        for move in moves:
            reply = search(game.result(board, move), depth - 1, -beta, -max(alpha, best.value))
            if -reply.value > best.value:
                best = Line(-reply.value, [move, *reply.moves])
                if best.value >= beta:
                    break
        return best

    with suppress(_TooManyCapturesError):
        line = search(start, depth, -math.inf, math.inf)
        return line if start.turn == chess.WHITE else line._replace(value=-line.value)
    return None


def _loud_moves(board: chess.Board) -> Iterator[chess.Move]:
    yield from board.generate_legal_captures()
    yield from board.generate_legal_moves(board.pawns, chess.BB_BACKRANKS & ~board.occupied)


def _promise(board: chess.Board, move: chess.Move) -> tuple[int, int]:
    """The biggest victim first, by the smallest attacker (MVV-LVA)."""
    victim = board.piece_type_at(move.to_square) or 0
    return victim, -(board.piece_type_at(move.from_square) or 0) if victim else 0
