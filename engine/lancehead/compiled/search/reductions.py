"""How much less deep to search what is unlikely to matter. A reduced move that surprises is searched again."""

import math

from lancehead.compiled.board.moves import MAX_MOVES, NO_MOVE, Move, is_noisy
from lancehead.compiled.jit import inline
from lancehead.compiled.memory import U8, Array, table
from lancehead.compiled.search.hunt import hunting_reduction, is_hunting
from lancehead.compiled.search.node import Node
from lancehead.compiled.search.params import Params
from lancehead.compiled.search.state import Searcher, frame_at
from lancehead.compiled.search.transposition import NO_BOUND
from lancehead.compiled.search.values import NO_SCORE

ONE_PLY = 1024
_LOG_TIMES_32: Array[U8] = table(U8, lambda: [round(32 * math.log(max(n, 1))) for n in range(MAX_MOVES + 1)])


@inline
def _base_reduction(params: Params, node: Node, history: int) -> int:
    """Grows with the logarithms of the depth and of the move's place in the order, and shrinks with its history."""
    logarithms = _LOG_TIMES_32[node.depth] * _LOG_TIMES_32[node.move_count]
    for_lateness = params.reduction_growth * logarithms // (32 * 32)
    return params.reduction_base + for_lateness - history * params.reduction_per_history // 1024


@inline
def reduced_depth(params: Params, node: Node, history: int) -> int:
    """About how deep a move would be searched, before it is made."""
    return max(node.depth - _base_reduction(params, node, history) // ONE_PLY, 0)


@inline
def late_move_reduction(searcher: Searcher, node: Node, move: Move, history: int) -> int:
    """In plies, for a move that has just been made. On the best line, a promising move may gain one instead."""
    params, frame, child = searcher.params, frame_at(searcher, node.ply), frame_at(searcher, node.ply + 1)
    if not params.use_reductions or node.depth < 2 or node.move_count <= 1 + node.is_pv:
        return 0
    reduction = _base_reduction(params, node, history)
    reduction += params.reduction_if_noisy * is_noisy(move)
    reduction += params.reduction_if_pv * node.is_pv
    reduction += params.reduction_if_was_pv * node.was_pv
    reduction += params.reduction_if_cut_node * node.cut_node
    reduction += params.reduction_if_not_improving * (not node.improving)
    reduction += params.reduction_if_table_move_noisy * is_noisy(node.stored.move)
    reduction += params.reduction_if_check * (child.position.checkers != 0)
    reduction += params.reduction_if_killer * (move == frame.picker.killer)
    reduction += params.reduction_if_easily_refuted * (child.cutoffs > 2)
    if node.stored.bound != NO_BOUND:
        reduction += params.reduction_if_seen_as_deep * (node.stored.depth >= node.depth)
        reduction += params.reduction_if_pv_has_faded * (node.was_pv and node.stored.score <= node.alpha)
    if is_hunting(params, node):
        reduction += hunting_reduction(params, child)
    reduction -= params.reduction_per_doubt * node.doubt
    return -1 if node.is_pv and reduction <= -ONE_PLY else max(reduction // ONE_PLY, 0)


@inline
def deeper_or_shallower(params: Params, node: Node, score: int, depth: int) -> int:
    """A reduced move beat alpha. By a lot earns it another ply; by a hair costs it one."""
    is_much_better = score > node.best_score + params.deeper_margin + 2 * depth
    return 1 if is_much_better else -1 if score < node.best_score + params.shallower_margin else 0


@inline
def null_move_reduction(params: Params, node: Node) -> int:
    for_lead = min(params.null_move_reduction_per_lead * (node.estimate - node.beta), params.null_move_lead_limit)
    return (params.null_move_reduction + params.null_move_reduction_per_depth * node.depth + for_lead) // ONE_PLY


@inline
def probcut_reduction(params: Params, node: Node, score: int) -> int:
    """The further quiescence's `score` lies above beta, the less needs checking."""
    return 4 + min((score - node.beta - params.probcut_margin) // params.probcut_margin_per_ply, node.depth - 4)


@inline
def internal_iterative_reduction(params: Params, node: Node) -> int:
    """One ply, or none. Without a table move the search is slow, and the node never mattered."""
    expects_best_move = node.is_pv or node.cut_node
    is_unguided = expects_best_move and node.stored.move == NO_MOVE and not node.excluded
    return 1 if params.use_reductions and node.depth >= params.unguided_depth and is_unguided else 0


@inline
def hindsight_adjustment(searcher: Searcher, node: Node) -> int:
    """The parent reduced its move before seeing the evaluation after it. Returns plies to add, now that it is known."""
    parent = frame_at(searcher, node.ply - 1)
    if node.in_check or node.excluded or parent.static_eval == NO_SCORE:
        return 0
    opponents_loss = node.static_eval + parent.static_eval
    if parent.reduction >= 3 and opponents_loss < 0:
        return 1
    return -1 if parent.reduction >= 1 and node.depth >= 2 and opponents_loss > searcher.params.hindsight_margin else 0
