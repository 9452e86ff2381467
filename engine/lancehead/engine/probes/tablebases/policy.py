"""How a search uses the tablebases: to rank the moves at its root, and to probe the positions below."""

from collections.abc import Callable, Sequence

import chess

from lancehead.compiled.search.state import Searcher
from lancehead.compiled.search.values import TABLEBASE_WIN
from lancehead.compiled.tablebase.probe import WIN
from lancehead.engine.probes.tablebases.tablebase_set import TablebaseSet
from lancehead.engine.search.parallel import Task, Verdict
from lancehead.options import Settings

_TIME_SHARE = 0.3  # of the time for a move, the most that goes on ranking by DTZ and on reading tables
_FEW_PIECES = 6  # with more at the root, the built-in tables of four pieces are not worth reading
_READING_SECONDS = 0.1  # ample for one of them
_VALUES = {WIN: TABLEBASE_WIN - 1, -WIN: 1 - TABLEBASE_WIN}


class TablebasePolicy:
    def __init__(self, on_message: Callable[[str], object]) -> None:
        self._tell = on_message
        self._tables = TablebaseSet()

    def open(self, path_text: str) -> None:
        for message in self._tables.open(path_text):
            self._tell(message)

    def tell_problems(self) -> None:
        """Large sets are opened in the background, so a bad file may come to light at any time."""
        for message in self._tables.take_messages():
            self._tell(message)

    def consult(self, task: Task, settings: Settings, searchers: Sequence[Searcher]) -> dict[chess.Move, Verdict]:
        """Rank the root moves if the tables cover them, and tell the searchers what to probe."""
        tables, control, clock = self._tables.compiled, task.control, task.clock
        probe_limit = 0 if settings.limit_strength else settings.syzygy_probe_limit
        allowance = _TIME_SHARE * min(clock.soft, clock.hard)

        def should_stop() -> bool:
            return control.stopped or control.elapsed() >= allowance

        moves = task.limits.root_moves or task.board.legal_moves
        ranking = self._tables.best_root_moves(task.board, moves, settings.syzygy_fifty_moves, probe_limit, should_stop)
        uses_four_pieces = task.board.occupied.bit_count() <= _FEW_PIECES and not (ranking or settings.limit_strength)
        if uses_four_pieces:
            self._tables.built_in.read_for(task.board, lambda: should_stop() or clock.time_left() < _READING_SECONDS)
        self.tell_problems()
        # Once DTZ ensures progress, probing would only make all wins look alike, and hide the mates.
        pieces = 0 if ranking and ranking.used_dtz else min(probe_limit, tables.largest)
        for searcher in searchers:
            searcher.tablebases, searcher.tablebase_hits = tables, 0
            searcher.tablebases.built_in.most_pieces = 4 if uses_four_pieces else 3
            searcher.syzygy_pieces, searcher.syzygy_fifty_moves = pieces, settings.syzygy_fifty_moves
            searcher.syzygy_depth = settings.syzygy_probe_depth if pieces == probe_limit else 0
        if not ranking:
            return {}
        searchers[0].tablebase_hits = ranking.probes
        return {ranked.move: Verdict(ranked.rank, _VALUES.get(ranked.wdl, ranked.wdl)) for ranked in ranking.moves}
