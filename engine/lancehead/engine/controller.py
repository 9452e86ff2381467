"""The engine apart from any protocol: it takes options and positions, and decides how each move is found."""

import os
import random
import threading
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import chess

from lancehead.compiled.search.values import DRAW, MATE, MAX_PLY, TABLEBASE_WIN
from lancehead.compiled.tablebase.probe import WIN
from lancehead.errors import InputError, describe
from lancehead.evaluation.weights import built_in_weights, read_weights
from lancehead.native import machine_code
from lancehead.options import CLEAR_HASH, OPTIONS, Option, Settings, is_same_name
from lancehead.probes.book import Book
from lancehead.probes.tablebases import TablebaseSet
from lancehead.search import sparring, stand_in
from lancehead.search.clock import Clock
from lancehead.search.limits import Control, Limits
from lancehead.search.parallel import ParallelSearch, Task, Verdict
from lancehead.search.parameters import PARAMETERS
from lancehead.search.reports import Effort, Line, Listener, Report
from lancehead.search.workspace import Workspace

_POLL_SECONDS = 0.05
_BOOK_CHECK_DEPTH = 4  # a book move is searched briefly, so that it comes with a score and a move to ponder on
_PROBING_SHARE = 0.3  # of the time for a move, the most that goes on ranking by DTZ


class Controller:
    """Use it from one thread at a time. Only a `Control` may be touched from another."""

    def __init__(self, on_message: Callable[[str], object]) -> None:
        self.settings = Settings()
        self.workspace = Workspace(self.settings.hash_megabytes)
        self._tell = on_message
        self._tablebases = TablebaseSet()
        self._book: Book | None = None
        self._random = random.Random()
        if not machine_code.load_if_cached():
            self._tell("compiling the engine, once only; this takes about half a minute")
            threading.Thread(target=self._compile, daemon=True).start()

    def _compile(self) -> None:
        try:
            machine_code.load(on_message=self._tell)
        except Exception as error:
            self._tell(f"the engine cannot be compiled: {describe(error)[:300]}")

    def set_option(self, name: str, text: str) -> None:
        """Raises InputError, with the old value still in force."""
        if is_same_name(name, CLEAR_HASH):
            return self.new_game()
        for setting, option in OPTIONS.items():
            if is_same_name(name, option.name):
                return self._change(setting, option, text)
        for parameter in PARAMETERS:
            if is_same_name(name, parameter.name):
                return setattr(self.workspace.params, parameter.name, parameter.parse(text))
        raise InputError(f"there is no option {name[:60]!r}")

    def _change(self, setting: str, option: Option, text: str) -> None:
        wanted = replace(self.settings, **{setting: option.parse(text)})  # type: ignore[arg-type]
        try:
            self._apply(setting, wanted)
        except MemoryError as error:
            kept = getattr(self.settings, setting)
            raise InputError(f"cannot allocate {option.name} {text}: {error}; keeping {kept}") from None
        except (InputError, OSError) as error:
            raise InputError(f"{option.name} is unchanged: {describe(error)}") from None
        self.settings = wanted

    def _apply(self, setting: str, wanted: Settings) -> None:
        match setting:
            case "hash_megabytes":
                self.workspace.resize_table(wanted.hash_megabytes)
            case "threads":
                # Extra threads would gain nothing, and would keep the one that watches the clock waiting for a core.
                count = min(wanted.threads, max(_core_count(), 2))
                self.workspace.set_thread_count(count)
                if count < wanted.threads:
                    self._tell(f"using {count} threads, as there are no more cores")
            case "eval_file":
                weights = read_weights(Path(wanted.eval_file)) if wanted.eval_file else built_in_weights()
                self.workspace.set_weights(weights)
                if wanted.eval_file and weights.rows_missing:
                    self._tell(f"{wanted.eval_file} lacks {weights.rows_missing} rows; they keep their built-in values")
            case "book_file":
                self._open_book(wanted.book_file)
            case "own_book" if not wanted.book_file:
                self._open_book("")
            case "syzygy_path":
                for message in self._tablebases.open(wanted.syzygy_path):
                    self._tell(message)
                self.workspace.forget()  # the table holds scores from the old files

    def _open_book(self, path: str) -> None:
        self._book = None
        try:
            self._book = Book(Path(path) if path else None)
        except InputError as error:
            self._tell(f"{error}; playing without a book")

    def tell_tablebase_problems(self) -> None:
        """Large sets are opened in the background, so a bad file may come to light at any time."""
        for message in self._tablebases.take_messages():
            self._tell(message)

    def new_game(self) -> None:
        self.workspace.forget()

    def search(self, board: chess.Board, limits: Limits, control: Control, listener: Listener) -> Report:
        """Think about a checked position, and return the final report, which the listener does not hear."""
        listener.on_start(self.settings)
        report = self._think(board, limits, control, listener)
        if control.holds_result(limits.infinite):
            listener.on_report(report)
        while control.holds_result(limits.infinite):
            control.sleep(1)
        return report

    def _think(self, board: chess.Board, limits: Limits, control: Control, listener: Listener) -> Report:
        if not any(board.generate_legal_moves()):
            return Report([Line((), -MATE if board.is_check() else DRAW, 0, 0)], Effort(control.elapsed(), 0))
        if book_move := self._book_move(board, limits, control):
            self._tell(f"book move {book_move.uci()}")
            limits = replace(limits, root_moves=[book_move], depth=min(limits.depth or MAX_PLY, _BOOK_CHECK_DEPTH))
        clock = Clock(limits, control, self.settings.move_overhead / 1000, self.settings.ponder)
        if not machine_code.is_loaded() and (report := self._while_compiling(board, limits, control, clock, listener)):
            return report
        self.workspace.begin_search()
        verdicts = self._consult_tablebases(board, limits, control, clock)
        task = Task(board, limits, control, clock, listener, self.settings.multipv, verdicts)
        if self.settings.limit_strength:
            return sparring.spar(self.workspace.searchers[0], task, sparring.level_for(self.settings.elo), self._random)
        return ParallelSearch(self.workspace.searchers, task).run()

    def _while_compiling(
        self, board: chess.Board, limits: Limits, control: Control, clock: Clock, listener: Listener
    ) -> Report | None:
        """None means that the compiled engine has become ready."""
        if not limits.is_timed or control.pondering:
            self._tell("waiting for the engine to be compiled")
        while not (control.stopped or (limits.is_timed and not control.pondering)):
            control.sleep(_POLL_SECONDS)
            if machine_code.is_loaded():
                return None
        self._tell("the engine is still being compiled, so the textbook search plays this move")

        def is_due() -> bool:
            return control.stopped or control.elapsed() >= clock.soft or clock.time_left() <= _POLL_SECONDS / 10

        report = stand_in.search(board, limits, control, listener, lambda: is_due() or machine_code.is_loaded())
        return None if machine_code.is_loaded() and not is_due() else report

    def _book_move(self, board: chess.Board, limits: Limits, control: Control) -> chess.Move | None:
        settings = self.settings
        is_analysis = limits.infinite or limits.mate or control.pondering or settings.analyse_mode
        if not (settings.own_book and self._book) or is_analysis or board.ply() >= settings.book_depth:
            return None
        try:
            allowed = limits.root_moves or None
            return self._book.choose(board, best=settings.book_best_move, rng=self._random, allowed=allowed)
        except InputError as error:
            self._book = None
            self._tell(f"{error}; playing without a book")
            return None

    def _consult_tablebases(
        self, board: chess.Board, limits: Limits, control: Control, clock: Clock
    ) -> dict[chess.Move, Verdict]:
        """Rank the root moves if the tables cover them, and tell the searchers what to probe."""
        settings, tables = self.settings, self._tablebases.compiled
        probe_limit = 0 if settings.limit_strength else settings.syzygy_probe_limit
        allowance = _PROBING_SHARE * min(clock.soft, clock.hard)
        ranking = self._tablebases.best_root_moves(
            board,
            limits.root_moves or board.legal_moves,
            settings.syzygy_fifty_moves,
            probe_limit,
            should_stop=lambda: control.stopped or control.elapsed() >= allowance,
        )
        self.tell_tablebase_problems()
        # Once DTZ ensures progress, probing would only make all wins look alike, and hide the mates.
        pieces = 0 if ranking and ranking.used_dtz else min(probe_limit, tables.largest)
        for searcher in self.workspace.searchers:
            searcher.tablebases, searcher.tablebase_hits = tables, 0
            searcher.syzygy_pieces, searcher.syzygy_fifty_moves = pieces, settings.syzygy_fifty_moves
            searcher.syzygy_depth = settings.syzygy_probe_depth if pieces == probe_limit else 0
        if not ranking:
            return {}
        self.workspace.searchers[0].tablebase_hits = ranking.probes
        values = {WIN: TABLEBASE_WIN - 1, -WIN: 1 - TABLEBASE_WIN}
        return {ranked.move: Verdict(ranked.rank, values.get(ranked.wdl, ranked.wdl)) for ranked in ranking.moves}


def _core_count() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
