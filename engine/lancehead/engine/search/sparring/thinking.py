"""A turn as a person takes it: notice a few moves, calculate them briefly, overlook some replies, and choose."""

import math
import random
from collections.abc import Sequence
from dataclasses import replace

import chess

from lancehead.compiled.board.moves import MAX_MOVES
from lancehead.compiled.search.state import Searcher
from lancehead.engine.search.limits import Limits
from lancehead.engine.search.parallel import ParallelSearch, Task
from lancehead.engine.search.reports import Effort, Line, Listener, Report, moves_to_mate
from lancehead.engine.search.sparring.instinct import Attention, instinct
from lancehead.engine.search.sparring.levels import Level
from lancehead.engine.search.sparring.traits import is_in_first_moves

CANDIDATES = 4  # the best of the noticed moves, between which it chooses
HABIT = 2  # how much a move's appeal counts in that choice
_COST_OF_A_PLY_TO_MATE = 40
_SECOND_LOOK_NODES = 150


def spar(searcher: Searcher, task: Task, level: Level, rng: random.Random) -> Report:
    """Returns a report with the chosen line first, whatever its score."""
    attention = Attention(level.focus, rng)
    appeals, breadth = _first_look(task, int(level.breadth + rng.random()))
    report = _calculate(searcher, task, attention.notice(appeals, max(breadth, task.line_count)), level)
    candidates = report.lines[:CANDIDATES]
    best = max(line.value for line in candidates)
    beliefs = [
        line.value if line.value >= best - level.tolerance else _belief(searcher, task, line, attention, breadth)
        for line in candidates
    ]
    chosen = candidates[choose(beliefs, [appeals[line.moves[0]] for line in candidates], level.tolerance, rng)]
    return report._replace(lines=[chosen, *(line for line in report.lines if line is not chosen)][: task.line_count])


def choose(values: Sequence[int], appeals: Sequence[float], tolerance: float, rng: random.Random) -> int:
    """Returns the index of a move, most likely one that is both good and natural."""
    merits = [_worth(value) / tolerance + HABIT * appeal for value, appeal in zip(values, appeals, strict=True)]
    return rng.choices(range(len(merits)), [math.exp(merit - max(merits)) for merit in merits])[0]


def _worth(value: int) -> int:
    """Mates differ by one for each ply. Left so, all would seem alike, and none would ever be delivered."""
    return value if moves_to_mate(value) is None else value * _COST_OF_A_PLY_TO_MATE


def _first_look(task: Task, breadth: int) -> tuple[dict[chess.Move, float], int]:
    """Each move's appeal, and how many to notice. Even a beginner has been taught how to open, and how to mate."""
    board, moves = task.board, task.limits.root_moves or list(task.board.legal_moves)
    if board.occupied_co[not board.turn].bit_count() == 1:
        return dict.fromkeys(moves, 0.0), MAX_MOVES
    return instinct(board, moves), max(breadth, CANDIDATES) if is_in_first_moves(board) else breadth


def _calculate(searcher: Searcher, task: Task, moves: Sequence[chess.Move], level: Level) -> Report:
    """Returns the best lines that begin with these moves."""
    line_count = max(task.line_count, CANDIDATES)
    nodes = round(level.nodes * line_count / CANDIDATES)  # showing more lines should not weaken the play
    limits = replace(task.limits, nodes=min(task.limits.nodes or nodes, nodes), root_moves=moves)
    relay = _Relay(task.listener, task.line_count)
    report = ParallelSearch([searcher], replace(task, limits=limits, listener=relay, line_count=line_count)).run()
    # Scores from an iteration that was cut short cannot be compared with the older ones beside them.
    is_even = len({line.depth for line in report.lines}) == 1
    return report if is_even or not relay.last_lines else report._replace(lines=relay.last_lines)


def _belief(searcher: Searcher, task: Task, line: Line, attention: Attention, breadth: int) -> int:
    """What a poor line seems to be worth: more than it is, if the reply that spoils it goes unnoticed."""
    if len(line.moves) < 2 or task.control.stopped or task.clock.is_up():
        return line.value
    after = task.board.copy()
    after.push(line.moves[0])
    replies = attention.notice(instinct(after, after.legal_moves), breadth)
    if line.moves[1] in replies:
        return line.value
    limits = Limits(depth=line.depth, nodes=_SECOND_LOOK_NODES, root_moves=replies)
    report = ParallelSearch([searcher], Task(after, limits, task.control, task.clock, Listener())).run_unwatched()
    return -report.lines[0].value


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
