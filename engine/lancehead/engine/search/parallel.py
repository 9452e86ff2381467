"""One compiled search on any number of threads, by Lazy SMP: all search the same root, and share what they learn.

The threads drift apart by chance, and each profits from what the others have stored. The first one reports and
watches the soft limits. The calling thread does no searching, so it is free to watch the clock, `stop` and Ctrl-C.
"""

import math
import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

import chess

from lancehead.compiled.board.moves import Move
from lancehead.compiled.intrinsics import clamp
from lancehead.compiled.search.root import evaluate_root
from lancehead.compiled.search.state import Searcher, frame_at
from lancehead.compiled.search.transposition import permille_full
from lancehead.compiled.search.values import MATE, MAX_DEPTH, is_decisive
from lancehead.engine.evaluation.chances import material_of
from lancehead.engine.search.clock import Clock
from lancehead.engine.search.deepening import Deepening, Variation
from lancehead.engine.search.limits import Control, Limits
from lancehead.engine.search.reports import Bound, Effort, Line, Listener, Report, moves_to_mate
from lancehead.engine.search.threads import start_thread
from lancehead.engine.search.voting import elect
from lancehead.native.bridge import legal_moves, set_up_root, to_chess_move

_UNLIMITED = 1 << 62
_QUIET_SECONDS = 2.0  # a GUI has no use for bounds and current moves in a search shorter than this
_UNREAD_SECONDS = 0.1  # in a game, an iteration that ends sooner is overtaken before anybody could read of it
_PROGRESS_INTERVAL = 1.0
_FORCED_MOVE_DEPTH = 6  # enough for a score and a move to ponder on


@dataclass(frozen=True)
class Verdict:
    """What the tablebases say of a root move."""

    rank: int
    value: int | None = None  # shown unless the search finds a mate


@dataclass(frozen=True)
class Task:
    board: chess.Board  # with at least one legal move
    limits: Limits
    control: Control
    clock: Clock
    listener: Listener
    line_count: int = 1
    last_value: int | None = None  # in a game, the score of our last move
    verdicts: dict[chess.Move, Verdict] = field(default_factory=dict)


class ParallelSearch:
    def __init__(self, searchers: Sequence[Searcher], task: Task) -> None:
        self._searchers, self._task = searchers, task
        self._is_finished = self._has_thought_enough = False
        self._failure: BaseException | None = None
        set_up_root(searchers, task.board)
        legal = legal_moves(frame_at(searchers[0], 0).position)
        self._verdicts = _candidates(task, legal)
        ranks = {move: verdict.rank for move, verdict in self._verdicts.items()}
        self._deepenings = [Deepening(each, ranks, task.line_count, len(ranks) == len(legal)) for each in searchers]
        for searcher in searchers:
            searcher.node_limit = clamp(math.ceil((task.limits.nodes or _UNLIMITED) / len(searchers)), 1, _UNLIMITED)

    def run(self) -> Report:
        threads: list[threading.Thread] = []
        try:
            for deepening in self._deepenings:
                work = self._deepen_silently if threads else self._lead
                threads.append(start_thread(self._guarded, work, deepening))
            self._supervise()
        finally:
            for searcher in self._searchers:
                searcher.node_limit = 0
            for thread in threads:
                thread.join()
        if self._failure:
            raise self._failure
        return self._report(self._best_variations())

    def run_unwatched(self) -> Report:
        """For a few thousand nodes, where a thread and its reports would take as long as the search itself.

        A lone searcher runs on the calling thread, and heeds only the limits of nodes and depth.
        """
        if len(self._searchers) > 1:
            return self.run()
        self._deepen_silently(self._deepenings[0])
        return self._report(self._best_variations())

    def _guarded(self, work: Callable[[Deepening], None], deepening: Deepening) -> None:
        try:
            work(deepening)
        except BaseException as error:
            self._failure = error
        if self._failure or deepening is self._deepenings[0]:
            self._is_finished = True
            self._task.control.wake()

    def _supervise(self) -> None:
        control, clock = self._task.control, self._task.clock
        next_progress = _QUIET_SECONDS
        while not (self._is_finished or control.stopped or (self._has_thought_enough and not control.pondering)):
            if clock.is_up():
                return
            if control.elapsed() >= next_progress:
                next_progress = control.elapsed() + _PROGRESS_INTERVAL
                root = self._searchers[0].root
                if root.current_move:
                    move = to_chess_move(root.current_move, self._task.board.chess960)
                    self._task.listener.on_current_move(move, root.current_number, root.depth, self._effort())
            clock.sleep(next_progress - control.elapsed())

    def _deepen_silently(self, deepening: Deepening) -> None:
        for _ in deepening.run(self._last_depth()):
            pass

    def _lead(self, deepening: Deepening) -> None:
        task, last_depth, stability = self._task, self._last_depth(), 0
        first_report = _UNREAD_SECONDS if task.limits.clock is not None and task.line_count == 1 else 0
        history: list[Variation] = []
        for variations, bound in deepening.run(last_depth):
            elapsed = task.control.elapsed()
            if bound != "exact":
                if elapsed >= _QUIET_SECONDS:
                    task.listener.on_report(self._report(variations, bound))
                continue
            best = variations[0]
            stability = stability + 1 if history and history[-1].moves[0] == best.moves[0] else 0
            history.append(best)
            self._has_thought_enough = self._is_settled(best) or (
                elapsed >= task.clock.earliest
                and task.clock.has_thought_enough(stability, deepening.best_move_share(), self._score_drop(history))
            )
            if best.depth == last_depth or (self._has_thought_enough and not task.control.pondering):
                return  # the final report follows
            if elapsed >= first_report:
                task.listener.on_report(self._report(variations))

    def _score_drop(self, history: Sequence[Variation]) -> int:
        """The fall over the last two iterations, and that since our last move."""
        value, last_value = history[-1].value, self._task.last_value
        return history[-3:][0].value - value + (0 if last_value is None else last_value - value)

    def _last_depth(self) -> int:
        return clamp(self._task.limits.depth or MAX_DEPTH, 1, MAX_DEPTH)

    def _is_settled(self, best: Variation) -> bool:
        limits, mate = self._task.limits, moves_to_mate(best.value)
        if limits.mate is not None and mate is not None and 0 < mate <= limits.mate:
            return True
        if not limits.is_timed or limits.clock is None:
            return False
        is_forced = len(self._verdicts) == 1 and best.depth >= _FORCED_MOVE_DEPTH
        return is_forced or (mate is not None and best.depth >= 2 * (MATE - abs(best.value)) + 8)

    def _best_variations(self) -> list[Variation]:
        """The threads vote, unless several lines or a depth were asked for, which only the first is sure to have."""
        first, *others = (deepening.variations for deepening in self._deepenings)
        if not first:
            return [self._unsearched()]
        if not others or self._task.line_count > 1 or self._task.limits.depth:
            return first
        return [elect([variations[0] for variations in (first, *others) if variations])]

    def _unsearched(self) -> Variation:
        """For a position so wild that not even one move was searched in time."""
        searcher, move = self._searchers[0], max(self._verdicts, key=lambda move: self._verdicts[move].rank)
        return Variation([move], evaluate_root(searcher), 1, 1)

    def _report(self, variations: Sequence[Variation], bound: Bound = "exact") -> Report:
        chess960, material = self._task.board.chess960, material_of(self._task.board)
        lines = []
        for moves, value, depth, deepest in variations:
            played = [to_chess_move(move, chess960) for move in moves]
            lines.append(Line(played, self._shown(moves[0], value), depth, deepest, bound, material))
        return Report(lines, self._effort())

    def _shown(self, move: Move, value: int) -> int:
        known = self._verdicts[move].value
        return value if known is None or (moves_to_mate(value) is not None and is_decisive(known)) else known

    def _effort(self) -> Effort:
        return Effort(
            self._task.control.elapsed(),
            sum(searcher.nodes for searcher in self._searchers),
            permille_full(self._searchers[0].table),
            sum(searcher.tablebase_hits for searcher in self._searchers),
        )


def _candidates(task: Task, legal: Sequence[Move]) -> dict[Move, Verdict]:
    """The root moves that the task allows, each with its verdict."""
    allowed, unknown = task.limits.root_moves, Verdict(0)
    if not (allowed or task.verdicts):  # a brief search would feel the cost of translating every move
        return dict.fromkeys(legal, unknown)
    named = {move: to_chess_move(move, task.board.chess960) for move in legal}
    return {move: task.verdicts.get(name, unknown) for move, name in named.items() if not allowed or name in allowed}
