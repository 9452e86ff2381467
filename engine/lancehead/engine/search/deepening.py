"""Iterative deepening on one thread: search one ply deep, then two, and so on.

The shallow searches are nearly free, and leave behind the move ordering that makes the deep ones fast. They also
mean that there is always a move to play.
"""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from lancehead.compiled.board.moves import NO_MOVE, Move
from lancehead.compiled.memory import clear, first_items, set_first_items
from lancehead.compiled.search.root import search_root
from lancehead.compiled.search.state import Searcher, frame_at, is_stopped
from lancehead.compiled.search.values import DECISIVE, INFINITE, is_decisive
from lancehead.engine.search.reports import Bound


class Variation(NamedTuple):
    moves: list[Move]
    value: int
    depth: int
    selective_depth: int


class Step(NamedTuple):
    """An iteration is complete, or its best line has left the aspiration window on the side that `bound` tells."""

    variations: list[Variation]
    bound: Bound


class Deepening:
    def __init__(self, searcher: Searcher, ranks: Mapping[Move, int], line_count: int, is_whole: bool) -> None:
        """`ranks` holds the moves to search. One of a higher rank, from the tablebases, always comes first."""
        self.searcher = searcher
        self.variations: list[Variation] = []  # the best so far, first to last
        self._ranks, self._line_count = ranks, min(line_count, len(ranks))
        self._is_plain = is_whole and self._line_count == 1 and len(set(ranks.values())) == 1
        self._is_whole, self._has_stopped = is_whole, False
        self._centre = 0  # of the first line's next window
        self._root, self._frame, self._params = searcher.root, frame_at(searcher, 0), searcher.params
        self._root.moves.count, self._root.is_whole = len(ranks), is_whole
        set_first_items(self._root.moves.moves, list(ranks))
        clear(self._root.nodes)
        clear(self._root.skipped)

    def run(self, last_depth: int) -> Iterator[Step]:
        for depth in range(1, last_depth + 1):
            self._root.depth = depth
            for line in range(self._line_count):
                if not self._is_plain:
                    self._choose_candidates(line)
                yield from self._aspire(line, depth)
                if self._has_stopped:
                    return
            self._centre = _centre_after(self._centre, self.variations[0].value, depth)
            yield Step(self.variations, "exact")

    def best_move_share(self) -> float:
        """The part of all nodes that went into the best move."""
        return self._root.nodes[list(self._ranks).index(self.variations[0].moves[0])] / max(self.searcher.nodes, 1)

    def _choose_candidates(self, line: int) -> None:
        """Each line is the best of the moves that earlier lines have not taken."""
        taken = {variation.moves[0] for variation in self.variations[:line]}
        top_rank = max(rank for move, rank in self._ranks.items() if move not in taken)
        skipped = [move in taken or rank < top_rank for move, rank in self._ranks.items()]
        set_first_items(self._root.skipped, skipped)
        self._root.is_whole = self._is_whole and not any(skipped)

    def _aspire(self, line: int, depth: int) -> Iterator[Step]:
        """Guess that the score stays near the last one. A narrow window is faster, but must be widened if wrong."""
        searcher, frame, params = self.searcher, self._frame, self._params
        alpha, beta, margin, retries = -INFINITE, INFINITE, params.aspiration_window, 0
        if line < len(self.variations) and depth >= params.aspiration_depth:
            last = self._centre if line == 0 else self.variations[line].value
            margin += last * last // params.aspiration_swing  # large scores swing more
            alpha, beta = _window_edge(last, -margin), _window_edge(last, margin)
        while True:
            searcher.selective_depth = 0
            first_move = self.variations[line].moves[0] if line < len(self.variations) else NO_MOVE
            # A move that fails high is probably best already, so its exact score is sought a little less deep.
            reduction = min(retries, 3, depth - 1) if params.use_reductions else 0
            value = search_root(searcher, depth - reduction, alpha, beta, first_move)
            self._has_stopped = is_stopped(searcher)
            is_unproved_loss = self._has_stopped and value <= -DECISIVE  # a move not yet searched may save us
            if frame.pv_length and not is_unproved_loss:
                moves = first_items(frame.pv, frame.pv_length)
                self._adopt(line, Variation(moves, min(value, beta), depth, searcher.selective_depth))
            if self._has_stopped or alpha < value < beta:
                return
            if self._line_count == 1:
                bounded = self.variations[0]._replace(value=value, depth=depth)
                yield Step([bounded], "upper" if value <= alpha else "lower")
            margin += margin * params.aspiration_growth // 100
            if value <= alpha:
                alpha, beta, retries = _window_edge(value, -margin), _window_edge((alpha + beta) // 2, 1), 0
            else:
                beta, retries = _window_edge(value, margin), 0 if is_decisive(value) else retries + 1

    def _adopt(self, line: int, variation: Variation) -> None:
        if self._line_count == 1:
            self.variations = [variation]
            return
        # After a fail high the move may stand among the earlier lines already.
        others = [other for other in self.variations if other.moves[0] != variation.moves[0]]
        settled = [*others[:line], variation]
        settled.sort(key=lambda other: (self._ranks[other.moves[0]], other.value), reverse=True)
        self.variations = (settled + others[line:])[: self._line_count]


def _centre_after(centre: int, value: int, depth: int) -> int:
    """Scores swing from one depth to the next, so their running mean is a better guess than the last."""
    return value if depth == 1 or max(abs(centre), abs(value)) >= DECISIVE else (centre + value) // 2


def _window_edge(value: int, margin: int) -> int:
    """Near a mate there is nothing to guess, so that side of the window opens fully."""
    if max(abs(value), abs(value + margin)) >= DECISIVE:
        return INFINITE if margin > 0 else -INFINITE
    return value + margin
