"""Asks the engine for lines, and plays them out to a quiet end."""

from dataclasses import replace

import chess
from chess.engine import Cp, InfoDict, Limit, MateGiven

from lancehead.coach.lines import Line, after_a_pass, is_drawn, is_forcing, is_recapture, reaches_fifty_moves
from lancehead.coach.scores import centipawns
from lancehead.engine.library import Engine

HORIZON = 10  # a line is followed this many plies, and further while pieces are being taken
_FAR_HORIZON, _LONGEST_LINE = 14, 24
_GLANCE = Limit(depth=10, nodes=15_000)
_GAZE = Limit(depth=15, nodes=50_000)
_SURVEY = Limit(depth=10, nodes=40_000)
_ABOUT_AS_GOOD, _PLAYABLE_RECAPTURE = 0.04, 0.1  # in winning chances
_MATE_NODES = 150_000
_PLIES_PAST_A_CLAIM = 50


def _line(board: chess.Board, info: InfoDict) -> Line:
    moves = info.get("pv", [])
    trusted = len(moves) if info["score"].is_mate() else max(2, info["depth"] // 3)  # the tail was hardly searched
    return Line(board.copy(), moves[:trusted], info["score"].relative)


def _played_on(board: chess.Board) -> chess.Board:
    """If nobody has claimed a draw after fifty moves, a position whose draw is as far off as the seventy-fifth."""
    return _with_the_clock_put_back(board) if board.is_fifty_moves() else board


def _with_the_clock_put_back(board: chess.Board) -> chess.Board:
    board = board.copy(stack=False)
    board.halfmove_clock -= _PLIES_PAST_A_CLAIM
    return board


class Analyst:
    """The only part of the coach that searches. `game` is as for `Engine.analyse`."""

    def __init__(self, engine: Engine, limit: Limit, game: object = None) -> None:
        self.engine, self._limit, self._game = engine, limit, game

    def best(self, board: chess.Board, limit: Limit | None = None, among: list[chess.Move] | None = None) -> Line:
        """The line has no moves if there is no legal one."""
        info = self.engine.analyse(_played_on(board), limit or self._limit, game=self._game, root_moves=among)
        return _line(board, info)

    def best_unclaimed(self, board: chess.Board) -> Line:
        """As `best`, for a player who could have claimed a draw with the fiftieth move, and did not."""
        return self.best(_with_the_clock_put_back(board))._replace(board=board.copy())

    def good_moves(self, board: chess.Board) -> list[Line]:
        """The best line, those that are about as good, and taking back unless that is bad."""
        infos = self.engine.analyse(_played_on(board), _SURVEY, multipv=3, game=self._game)
        lines = [_line(board, info) for info in infos]
        best = lines[0].chances
        good = [line for line in lines if best - line.chances <= _ABOUT_AS_GOOD]
        recaptures = [move for move in board.legal_moves if is_recapture(board, move)]
        if recaptures and not any(line.moves[0] in recaptures for line in good):
            plain = self.best(board, _GLANCE, recaptures)
            good += [plain] if best - plain.chances <= _PLAYABLE_RECAPTURE else []
        return good

    def look_again(self, line: Line) -> Line:
        """Search the line's first move about twice as hard."""
        depth, nodes = self._limit.depth, self._limit.nodes
        harder = replace(self._limit, depth=depth and depth + 1, nodes=nodes and 2 * nodes)
        return self.after(line.board, line.moves[0], harder)

    def glance(self, board: chess.Board) -> Line:
        return self.best(board, _GLANCE)

    def with_a_free_move(self, board: chess.Board) -> Line | None:
        """The followed line of the side that has just moved, if it could move again. None if it gives check."""
        passed = after_a_pass(board)
        return self.follow(self.glance(passed)) if passed and any(passed.legal_moves) else None

    def outcome(self, board: chess.Board, limit: Limit | None = None) -> Line:
        """As `best`, but a draw that can be claimed is taken. After fifty moves, only the side that is worse claims."""
        if reaches_fifty_moves(board) and centipawns((line := self.best(board, limit)).score) > 0:
            return line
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

    def second_best(self, best: Line, *, briefly: bool = False, at_a_glance: bool = False) -> Line | None:
        others = [move for move in best.board.legal_moves if move != best.moves[0]]
        effort = _GLANCE if at_a_glance else _GAZE if briefly else None
        return self.best(best.board, effort, others) if others else None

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
            is_played_on = reaches_fifty_moves(board) and centipawns(line.score) and ply < len(line.moves)
            if ply and not is_played_on and (board.is_checkmate() or is_drawn(board)):
                break
            if len(planned) < ply + 2:
                planned += self.best(Line(board, planned[ply:], line.score).end(), effort).moves
            ahead = Line(board, planned[ply : ply + 2], line.score)
            if ply >= horizon and not any(map(is_forcing, ahead.boards(), ahead.moves)):
                break
            board.push(planned[ply])
        return line._replace(moves=board.move_stack[len(line.board.move_stack) :])
