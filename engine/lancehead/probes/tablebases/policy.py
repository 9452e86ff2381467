"""How a search uses the tablebases: to rank the moves at its root, and to probe the positions below."""

from collections.abc import Callable, Sequence

import chess

from lancehead.compiled.search.state import Searcher
from lancehead.compiled.search.values import TABLEBASE_WIN
from lancehead.compiled.tablebase.probe import WIN
from lancehead.options import Settings
from lancehead.probes.tablebases.tablebase_set import TablebaseSet
from lancehead.search.parallel import Task, Verdict

_RANKING_SHARE = 0.3  # of the time for a move, the most that goes on ranking by DTZ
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
        tables, control = self._tables.compiled, task.control
        probe_limit = 0 if settings.limit_strength else settings.syzygy_probe_limit
        allowance = _RANKING_SHARE * min(task.clock.soft, task.clock.hard)
        ranking = self._tables.best_root_moves(
            task.board,
            task.limits.root_moves or task.board.legal_moves,
            settings.syzygy_fifty_moves,
            probe_limit,
            should_stop=lambda: control.stopped or control.elapsed() >= allowance,
        )
        self.tell_problems()
        # Once DTZ ensures progress, probing would only make all wins look alike, and hide the mates.
        pieces = 0 if ranking and ranking.used_dtz else min(probe_limit, tables.largest)
        for searcher in searchers:
            searcher.tablebases, searcher.tablebase_hits = tables, 0
            searcher.syzygy_pieces, searcher.syzygy_fifty_moves = pieces, settings.syzygy_fifty_moves
            searcher.syzygy_depth = settings.syzygy_probe_depth if pieces == probe_limit else 0
        if not ranking:
            return {}
        searchers[0].tablebase_hits = ranking.probes
        return {ranked.move: Verdict(ranked.rank, _VALUES.get(ranked.wdl, ranked.wdl)) for ranked in ranking.moves}
