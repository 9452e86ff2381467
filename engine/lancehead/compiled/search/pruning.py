"""When to give up on a node without trying its moves. Each rule is sometimes wrong, and pays for it in depth."""

from lancehead.compiled.board.moves import NO_MOVE
from lancehead.compiled.board.position import officers
from lancehead.compiled.jit import inline
from lancehead.compiled.search.hunt import is_decided, is_hunting, is_in_mating_net
from lancehead.compiled.search.node import Node
from lancehead.compiled.search.params import Params
from lancehead.compiled.search.state import Searcher, frame_at
from lancehead.compiled.search.transposition import LOWER, NO_BOUND
from lancehead.compiled.search.values import is_decisive


@inline
def may_prune_node(searcher: Searcher, node: Node) -> bool:
    """Only where a guess will do, there is an evaluation to guess from, and no mate is being proved."""
    if node.is_pv or node.in_check or node.excluded or is_decisive(node.beta):
        return False
    return not is_in_mating_net(searcher.params, node, frame_at(searcher, node.ply))


@inline
def reverse_futility_applies(params: Params, node: Node) -> bool:
    """So far ahead that the few plies left are unlikely to change it. Not where the best line once ran."""
    if not params.use_pruning or node.was_pv:
        return False
    margin = params.reverse_futility_margin * (node.depth - node.improving)
    margin += params.reverse_futility_per_doubt * node.doubt // 64
    return node.depth <= params.reverse_futility_depth and node.estimate - margin >= node.beta


@inline
def razoring_applies(params: Params, node: Node) -> bool:
    """So far behind that only a capture could help, which quiescence can check."""
    is_hopeless = node.estimate + params.razoring_margin * node.depth < node.alpha
    return params.use_pruning and node.depth <= params.razoring_depth and is_hopeless and not is_hunting(params, node)


@inline
def null_move_applies(searcher: Searcher, node: Node) -> bool:
    """If passing is good enough, some move will be. That fails in zugzwang, which is common with only pawns."""
    params, position = searcher.params, frame_at(searcher, node.ply).position
    is_ahead = node.cut_node and node.estimate >= node.beta and node.static_eval >= node.beta
    may_pass = frame_at(searcher, node.ply - 1).move != NO_MOVE and officers(position, position.side) != 0
    may_pass &= node.ply >= searcher.first_ply_to_pass
    return params.use_null_move and node.depth >= params.null_move_depth and is_ahead and may_pass


@inline
def probcut_applies(params: Params, node: Node, probcut_beta: int) -> bool:
    """A capture that wins by a wide margin in a shallow search will most likely win in the deep one."""
    table_disagrees = node.stored.bound != NO_BOUND and node.stored.score < probcut_beta
    return params.use_pruning and node.depth >= params.probcut_depth and not table_disagrees


@inline
def table_probcut_applies(params: Params, node: Node) -> bool:
    """ProbCut for free: the table knows that a somewhat shallower search won by a wide margin."""
    stored = node.stored
    is_vouched_for = stored.bound & LOWER != 0 and stored.depth >= node.depth - 4 and not is_decisive(stored.score)
    is_guess_enough = params.use_pruning and not is_decided(params, node) and not node.is_pv
    return is_guess_enough and is_vouched_for and stored.score >= node.beta + params.table_probcut_margin


@inline
def fail_firm(params: Params, score: int, beta: int, depth: int) -> int:
    """A cut-off's score, drawn towards beta: it rests on pruned searches, so the shallower, the less it is believed."""
    if not params.use_pruning or score <= beta or is_decisive(score) or is_decisive(beta):
        return score
    return (score * depth + beta) // (depth + 1)
