"""A search of a few thousand nodes, on the calling thread.

It is over in milliseconds, so it needs no thread to watch it and makes no reports, which together would take as long
as the search does. It finds the same move and score as `Controller.search`.
"""

import chess

from lancehead.compiled.search.state import frame_at
from lancehead.compiled.search.values import MAX_DEPTH
from lancehead.engine.configuration import Configuration
from lancehead.evaluation.chances import material_of
from lancehead.native.bridge import legal_moves, set_up_root, to_chess_move
from lancehead.search.clock import Clock
from lancehead.search.deepening import Deepening
from lancehead.search.limits import Control, Limits
from lancehead.search.parallel import Task
from lancehead.search.reports import Line, Listener

MAX_NODES = 100_000


def search_briefly(configuration: Configuration, board: chess.Board, limits: Limits, control: Control) -> Line | None:
    """The best move of a checked position, without the rest of its line. None if the full search is needed."""
    settings, workspace = configuration.settings, configuration.workspace
    if not limits.nodes or limits.nodes > MAX_NODES or limits != Limits(nodes=limits.nodes):
        return None
    if settings.threads > 1 or settings.own_book or settings.limit_strength or settings.syzygy_path:
        return None
    (searcher,) = searchers = workspace.searchers
    workspace.begin_search()
    task = Task(board, limits, control, Clock(limits, control), Listener())
    if configuration.tablebases.consult(task, settings, searchers):
        return None
    set_up_root(searchers, board)
    ranks = dict.fromkeys(legal_moves(frame_at(searcher, 0).position), 0)
    deepening = Deepening(searcher, ranks, line_count=1, is_whole=True)
    searcher.node_limit = limits.nodes
    for _ in deepening.run(MAX_DEPTH):
        pass
    if not deepening.variations:
        return None
    moves, value, depth, deepest = deepening.variations[0]
    return Line([to_chess_move(moves[0], board.chess960)], value, depth, deepest, material=material_of(board))
