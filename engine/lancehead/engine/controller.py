"""The engine apart from any protocol: it takes options and positions, and decides how each move is found."""

import random
from collections.abc import Callable
from dataclasses import replace

import chess

from lancehead.compiled.search.values import DRAW, MATE
from lancehead.engine.configuration import Configuration
from lancehead.engine.search.clock import Clock
from lancehead.engine.search.fallback import Fallback
from lancehead.engine.search.limits import Control, Limits
from lancehead.engine.search.parallel import ParallelSearch, Task
from lancehead.engine.search.reports import Effort, Line, Listener, Report
from lancehead.engine.search.sparring.levels import level_for
from lancehead.engine.search.sparring.thinking import spar
from lancehead.options import Settings


class Controller:
    """Use it from one thread at a time. Only a `Control` may be touched from another."""

    def __init__(self, on_message: Callable[[str], object]) -> None:
        self.configuration = Configuration(on_message)
        self.workspace = self.configuration.workspace
        self.fallback = Fallback(on_message)
        self._tell = on_message
        self._random = random.Random()
        self._values: dict[int, int] = {}  # of this game's moves on the clock, by ply

    @property
    def settings(self) -> Settings:
        return self.configuration.settings

    def set_option(self, name: str, text: str) -> None:
        """Raises InputError, with the old value still in force."""
        if outcome := self.configuration.set(name, text):
            self._tell(outcome)

    def new_game(self) -> None:
        self._values.clear()
        if not self.workspace.is_table_restored:  # a GUI announces a new game between loading the hash and using it
            self.workspace.forget()

    def search(self, board: chess.Board, limits: Limits, control: Control, listener: Listener) -> Report:
        """Think about a checked position, and return the final report, which the listener does not hear."""
        listener.on_start(self.settings)
        report = self._think(board, limits, control, listener)
        if limits.clock is not None:
            self._values[board.ply()] = report.lines[0].value
        if control.holds_result(limits.infinite):
            listener.on_report(report)
        control.hold_result(limits.infinite)
        return report

    def search_briefly(self, board: chess.Board, nodes: int, control: Control) -> Report:
        """As `search`, for so few nodes that nobody need watch: it may not hear `stop`."""
        return self._think(board, Limits(nodes=nodes), control, Listener(), is_watched=False)

    def _think(
        self, board: chess.Board, limits: Limits, control: Control, listener: Listener, is_watched: bool = True
    ) -> Report:
        if not any(board.generate_legal_moves()):
            return Report([Line((), -MATE if board.is_check() else DRAW, 0, 0)], Effort(control.elapsed(), 0))
        settings, searchers = self.settings, self.workspace.searchers
        limits = self.configuration.book.narrow(board, limits, settings, control.pondering)
        overhead = settings.move_overhead / 1000
        clock = Clock(limits, control, overhead, settings.ponder, self.workspace.params, board.fullmove_number)
        task = Task(board, limits, control, clock, listener, settings.multipv, self._values.get(board.ply() - 2))
        if report := self.fallback.play(task):
            return report
        self.workspace.begin_search(overlooks_nothing=limits.mate is not None)
        if verdicts := self.configuration.tablebases.consult(task, settings, searchers):
            task = replace(task, verdicts=verdicts)
        if settings.limit_strength:
            return spar(searchers[0], task, level_for(settings.elo), self._random)
        search = ParallelSearch(searchers, task)
        return search.run() if is_watched else search.run_unwatched()
