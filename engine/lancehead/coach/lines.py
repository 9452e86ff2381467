"""Asks the engine for lines, and plays them out to a quiet end."""

import weakref
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

import chess
from chess.engine import Cp, InfoDict, Limit, Mate, MateGiven, PovScore, Score

from lancehead.coach.scores import centipawns, mates_in, winning_chances
from lancehead.engine.library import Engine

HORIZON = 10  # a line is followed this many plies, and further while pieces are being taken
NAMED_MATE = 5  # the length of a longer mate is not stated, since a search seldom finds the shortest
_FAR_HORIZON, _LONGEST_LINE = 14, 24
SHOWN_PLIES = 6
_GLANCE = Limit(depth=10, nodes=15_000)
_GAZE = Limit(depth=15, nodes=50_000)
_SURVEY = Limit(depth=10, nodes=40_000)
_ABOUT_AS_GOOD, _PLAYABLE_RECAPTURE = 45, 110  # centipawns
_MATE_NODES = 150_000


class Line(NamedTuple):
    board: chess.Board  # where it starts
    moves: Sequence[chess.Move]
    score: Score  # for the side to move there
    uncounted: int = 0  # plies that only finish an earlier trade, and so win nothing
    is_one_of_many: bool = False  # other lines as good win other pieces

    @property
    def chances(self) -> float:
        return winning_chances(self.score)

    @property
    def pov_score(self) -> PovScore:
        return PovScore(self.score, self.board.turn)

    def boards(self) -> list[chess.Board]:
        """The position at the start and after each move, without history."""
        boards = [self.board.copy(stack=False)]
        boards[0].promoted = chess.BB_EMPTY  # so that it tells who promoted in this line
        for move in self.moves:
            boards.append(boards[-1].copy(stack=False))
            boards[-1].push(move)
        return boards

    def end(self) -> chess.Board:
        board = self.board.copy()
        for move in self.moves:
            board.push(move)
        return board

    def pauses(self) -> list[int]:
        """The numbers of plies after which no exchange is under way. The end is one, if the line was followed."""
        boards = self.boards()
        inner = [ply for ply in range(1, len(self.moves)) if not is_forcing(boards[ply], self.moves[ply])]
        return [*inner, len(self.moves)]

    def cut(self, plies: int) -> "Line":
        return self._replace(moves=self.moves[:plies])

    def shown(self, at_least: int = 0) -> "Line":
        """As much as a reader needs."""
        plies = next((ply for ply in self.pauses() if ply >= max(at_least, SHOWN_PLIES)), len(self.moves))
        return Line(self.board.copy(stack=False), self.moves[:plies], self.score)

    def reply(self) -> "Line":
        """The same line, one move on."""
        mate = mates_in(self.score)
        return Line(self.cut(1).end(), self.moves[1:], Mate(1 - mate) if mate else -self.score)

    def preceded_by(self, board: chess.Board, move: chess.Move) -> "Line":
        mate = mates_in(-self.score)
        return Line(board, [move, *self.moves], -self.score if mate is None else Mate(mate + 1))


def cost(played: Line, better: Line) -> int:
    """In centipawns."""
    return centipawns(better.score) - centipawns(played.score)


def is_forcing(board: chess.Board, move: chess.Move) -> bool:
    return board.is_check() or board.is_capture(move) or bool(move.promotion) or board.gives_check(move)


def is_recapture(board: chess.Board, move: chess.Move) -> bool:
    if not board.move_stack or board.peek().to_square != move.to_square:
        return False
    earlier = board.copy(stack=1)
    return earlier.is_capture(earlier.pop())


def is_drawn(board: chess.Board) -> bool:
    return board.is_stalemate() or board.is_insufficient_material() or board.is_fifty_moves() or board.is_repetition()


def after_a_pass(board: chess.Board) -> chess.Board | None:
    """The position with the other side to move, which shows its threats. A side in check cannot pass."""
    if board.is_check():
        return None
    passed = board.copy(stack=False)
    passed.push(chess.Move.null())
    passed.clear_stack()
    return passed


def _line(board: chess.Board, info: InfoDict) -> Line:
    moves = info.get("pv", [])
    trusted = len(moves) if info["score"].is_mate() else max(2, info["depth"] // 3)  # the tail was hardly searched
    return Line(board.copy(), moves[:trusted], info["score"].relative)


class Analyst:
    """The only part of the coach that searches. `game` is as for `Engine.analyse`."""

    def __init__(self, engine: Engine, limit: Limit, game: object = None) -> None:
        self.engine, self._limit, self._game = engine, limit, game

    @cached_property
    def critic(self) -> "Analyst":
        """A second opinion, from the network. It has its own engine, since the two cannot share a hash table."""
        engine = Engine()
        weakref.finalize(self, engine.close)
        engine.configure({"Use NNUE": True})
        return Analyst(engine, self._limit)

    def best(self, board: chess.Board, limit: Limit | None = None, among: list[chess.Move] | None = None) -> Line:
        """The line has no moves if there is no legal one."""
        return _line(board, self.engine.analyse(board, limit or self._limit, game=self._game, root_moves=among))

    def good_moves(self, board: chess.Board) -> list[Line]:
        """The best line, those that are about as good, and taking back unless that is bad."""
        lines = [_line(board, info) for info in self.engine.analyse(board, _SURVEY, multipv=3, game=self._game)]
        best = centipawns(lines[0].score)
        good = [line for line in lines if best - centipawns(line.score) <= _ABOUT_AS_GOOD]
        recaptures = [move for move in board.legal_moves if is_recapture(board, move)]
        if recaptures and not any(line.moves[0] in recaptures for line in good):
            plain = self.best(board, _GLANCE, recaptures)
            good += [plain] if best - centipawns(plain.score) <= _PLAYABLE_RECAPTURE else []
        return good

    def look_again(self, line: Line) -> Line:
        """Search the line's first move about twice as hard."""
        depth, nodes = self._limit.depth, self._limit.nodes
        harder = replace(self._limit, depth=depth and depth + 1, nodes=nodes and 2 * nodes)
        return self.after(line.board, line.moves[0], harder)

    def glance(self, board: chess.Board) -> Line:
        return self.best(board, _GLANCE)

    def outcome(self, board: chess.Board, limit: Limit | None = None) -> Line:
        """As `best`, but a draw that can be claimed is taken."""
        return Line(board.copy(), [], Cp(0)) if is_drawn(board) else self.best(board, limit)

    def after(self, board: chess.Board, move: chess.Move, limit: Limit | None = None) -> Line:
        """The line that begins with `move`."""
        return self.outcome(Line(board, [move], MateGiven).end(), limit).preceded_by(board.copy(), move)

    def continued(self, line: Line, *, briefly: bool = False) -> Line:
        """The line's moves, and then this analyst's, with its score."""
        sequel = self.outcome(line.end(), _GAZE if briefly else None)
        for ply in reversed(range(len(line.moves))):
            sequel = sequel.preceded_by(line.cut(ply).end(), line.moves[ply])
        return sequel._replace(uncounted=line.uncounted)

    def second_best(self, best: Line, *, at_a_glance: bool = False) -> Line | None:
        others = [move for move in best.board.legal_moves if move != best.moves[0]]
        return self.best(best.board, _GLANCE if at_a_glance else None, others) if others else None

    def look_for_mate(self, line: Line, moves: int) -> Line:
        """Search the line's first move deep enough to see the shortest mate, by either side, of up to `moves`."""
        closer = self.after(line.board, line.moves[0], Limit(depth=2 * moves + 8, nodes=_MATE_NODES))
        lengths = [abs(each.score.mate() or _LONGEST_LINE) for each in (closer, line)]
        return closer if closer.score.is_mate() and lengths[0] <= lengths[1] else line

    def follow(self, line: Line, *, far: bool = False) -> Line:
        """Play on, searching afresh every few moves, until two plies in a row are quiet or the game is over."""
        board, planned = line.board.copy(), list(line.moves)
        horizon, effort = (_FAR_HORIZON, _GAZE) if far else (HORIZON, _GLANCE)
        horizon = _LONGEST_LINE if line.score.is_mate() else horizon
        for ply in range(_LONGEST_LINE):
            if ply and (board.is_checkmate() or is_drawn(board)):
                break
            if len(planned) < ply + 2:
                planned += self.best(Line(board, planned[ply:], line.score).end(), effort).moves
            ahead = Line(board, planned[ply : ply + 2], line.score)
            if ply >= horizon and not any(map(is_forcing, ahead.boards(), ahead.moves)):
                break
            board.push(planned[ply])
        return line._replace(moves=board.move_stack[len(line.board.move_stack) :])
