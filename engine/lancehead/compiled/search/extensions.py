"""Singular extensions: a move that is much better than all the others deserves a deeper look.

The test is a shallow search of the same position without that move, against a bar just under its score.
"""

from lancehead.compiled.board.legality import is_legal
from lancehead.compiled.board.moves import is_noisy
from lancehead.compiled.jit import inline
from lancehead.compiled.search.node import Node
from lancehead.compiled.search.params import Params
from lancehead.compiled.search.state import Searcher, frame_at
from lancehead.compiled.search.transposition import EXACT, LOWER
from lancehead.compiled.search.values import is_decisive


@inline
def singular_search_applies(searcher: Searcher, node: Node) -> bool:
    """The table must vouch for the move from a search nearly as deep."""
    stored = node.stored
    if node.depth < searcher.params.singular_depth or not _may_extend(searcher, node):
        return False
    is_vouched_for = stored.bound & LOWER != 0 and stored.depth >= node.depth - 3 and not is_decisive(stored.score)
    return is_vouched_for and is_legal(frame_at(searcher, node.ply).position, stored.move)


@inline
def low_depth_extension_applies(searcher: Searcher, node: Node) -> bool:
    """Near the leaves the test costs too much. But if a move saved a position that looks bad, few others will."""
    params = searcher.params
    looks_bad = not node.in_check and node.static_eval <= node.alpha - params.evident_margin
    was_saved = node.cut_node and node.stored.bound == LOWER
    return node.depth <= params.evident_depth and looks_bad and was_saved and _may_extend(searcher, node)


@inline
def _may_extend(searcher: Searcher, node: Node) -> bool:
    """Lines may not grow without end."""
    return searcher.params.use_singular and node.ply < 2 * searcher.root.depth


@inline
def singular_beta(params: Params, node: Node) -> int:
    """An exact score needs less allowance than a bound."""
    margin = params.exact_singular_margin if node.stored.bound == EXACT else params.singular_margin
    return node.stored.score - margin * node.depth // 16


@inline
def singular_extension(searcher: Searcher, node: Node, bar: int, best_of_rest: int) -> int:
    """Plies to add for the table's move: more the further the rest fall short, and fewer if they do not."""
    params = searcher.params
    if best_of_rest >= bar:
        return -2 if node.stored.score >= node.beta or node.cut_node else 0
    shortfall = bar - best_of_rest
    has_budget = frame_at(searcher, node.ply).double_extensions < params.double_extension_limit
    if node.is_pv or not has_budget or shortfall <= params.double_extension_margin:
        return 1
    return 3 if shortfall > params.triple_extension_margin and not is_noisy(node.stored.move) else 2
