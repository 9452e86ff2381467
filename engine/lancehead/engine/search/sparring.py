"""Plays below full strength, and errs as people do: it thinks briefly, settles for a good move rather than the best,
and now and then moves without looking at the reply."""

import math
import random
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

import chess

from lancehead.compiled.search.params import Params
from lancehead.compiled.search.state import Searcher
from lancehead.engine.search.parallel import ParallelSearch, Task
from lancehead.engine.search.reports import Effort, Line, Listener, Report
from lancehead.piece_values import PIECE_VALUES

CANDIDATES = 4
_COST_OF_A_PLY_TO_MATE = 40


class Level(NamedTuple):
    nodes: float  # for each move
    tolerance: float  # a move that is worse by this much, on the search's scale, is e times less likely
    haste: float  # the share of moves that are made at a glance


# Set by the matches in docs/play.md. Levels in between are interpolated.
_LEVELS = {
    800: Level(nodes=250, tolerance=200, haste=0.65),
    1400: Level(nodes=600, tolerance=75, haste=0.12),
    1800: Level(nodes=4000, tolerance=27, haste=0.02),
    2200: Level(nodes=40_000, tolerance=8, haste=0),
    2600: Level(nodes=200_000, tolerance=3, haste=0),
}


def level_for(elo: int) -> Level:
    low, high = next(pair for pair in pairwise(_LEVELS) if elo <= pair[1])
    weak, strong, share = _LEVELS[low], _LEVELS[high], (elo - low) / (high - low)
    return Level(  # strength goes with the logarithm of the first two
        nodes=weak.nodes * (strong.nodes / weak.nodes) ** share,
        tolerance=weak.tolerance * (strong.tolerance / weak.tolerance) ** share,
        haste=weak.haste + (strong.haste - weak.haste) * share,
    )


def spar(searcher: Searcher, task: Task, level: Level, rng: random.Random) -> Report:
    """The chosen line comes first in the report, whatever its score."""
    line_count = max(task.line_count, CANDIDATES)
    nodes = round(level.nodes * line_count / CANDIDATES)  # showing more lines should not weaken the play
    limits = replace(task.limits, nodes=min(task.limits.nodes or nodes, nodes))
    is_hasty = rng.random() < level.haste
    if is_hasty:
        moves = limits.root_moves or list(task.board.legal_moves)
        tempting = [move for move in moves if not _is_plainly_bad_capture(task.board, move)]
        limits = replace(limits, depth=1, root_moves=tempting if len(tempting) >= task.line_count else moves)
    relay = _Relay(task.listener, task.line_count)
    with _overlooking_replies(searcher.params, is_hasty):
        report = ParallelSearch([searcher], replace(task, limits=limits, listener=relay, line_count=line_count)).run()
    # Scores from an iteration that was cut short cannot be compared with the older ones beside them.
    is_even = len({line.depth for line in report.lines}) == 1
    lines = report.lines if is_even or not relay.last_lines else relay.last_lines
    chosen = choose(lines[:CANDIDATES], level.tolerance, rng)
    return report._replace(lines=[chosen, *(line for line in lines if line is not chosen)][: task.line_count])


def choose(lines: Sequence[Line], tolerance: float, rng: random.Random) -> Line:
    best = max(map(_appeal, lines))
    return rng.choices(lines, [math.exp((_appeal(line) - best) / tolerance) for line in lines])[0]


def _appeal(line: Line) -> int:
    """Mates differ by one for each ply. Left so, all would seem alike, and none would ever be delivered."""
    return line.value if line.mate is None else line.value * _COST_OF_A_PLY_TO_MATE


def _is_plainly_bad_capture(board: chess.Board, move: chess.Move) -> bool:
    """Even at a glance, nobody gives a queen for a guarded pawn."""
    taker, taken = board.piece_type_at(move.from_square), board.piece_type_at(move.to_square)
    if not (taker and taken) or PIECE_VALUES[taker] <= PIECE_VALUES[taken]:
        return False
    return board.is_attacked_by(not board.turn, move.to_square)


@contextmanager
def _overlooking_replies(params: Params, is_blind: bool) -> Iterator[None]:
    """The table would remember what the opponent threatens, and quiescence would find it out."""
    before = params.use_table, params.use_quiescence
    if is_blind:
        params.use_table = params.use_quiescence = False
    try:
        yield
    finally:
        params.use_table, params.use_quiescence = before


class _Relay(Listener):
    """Passes on only as many lines as the user asked for."""

    def __init__(self, listener: Listener, line_count: int) -> None:
        self.last_lines: Sequence[Line] = ()
        self._listener, self._line_count = listener, line_count

    def on_report(self, report: Report) -> None:
        self.last_lines = report.lines
        self._listener.on_report(report._replace(lines=report.lines[: self._line_count]))

    def on_current_move(self, move: chess.Move, number: int, depth: int, effort: Effort) -> None:
        self._listener.on_current_move(move, number, depth, effort)
