"""When to give up on a node or a move without proof. Each rule is sometimes wrong, and pays for it in depth."""

from lancehead.compiled.board.attacks import KING_ATTACKS
from lancehead.compiled.board.exchange import material_gain, wins_at_least
from lancehead.compiled.board.moves import NO_MOVE, Move, is_noisy
from lancehead.compiled.board.position import Position, king_square, officers, threatened_squares
from lancehead.compiled.jit import inline
from lancehead.compiled.search.node import Node
from lancehead.compiled.search.params import Params
from lancehead.compiled.search.picker import skip_quiet_moves
from lancehead.compiled.search.reductions import ONE_PLY, base_reduction
from lancehead.compiled.search.state import Searcher, frame_at, gives_direct_check
from lancehead.compiled.search.transposition import NO_BOUND
from lancehead.compiled.search.values import DECISIVE, is_decisive


@inline
def may_prune_node(searcher: Searcher, node: Node) -> bool:
    """Only where a guess will do, there is an evaluation to guess from, and no mate is being proved."""
    if node.is_pv or node.in_check or node.excluded or is_decisive(node.beta):
        return False
    position = frame_at(searcher, node.ply).position
    return node.depth < searcher.params.mating_net_depth or not _is_in_mating_net(position)


@inline
def _is_in_mating_net(position: Position) -> bool:
    """A king that cannot move may be mated, or in zugzwang, whatever the evaluation says."""
    flights = KING_ATTACKS[king_square(position, position.side)] & ~position.by_color[position.side]
    return flights != 0 and flights & ~threatened_squares(position) == 0


@inline
def is_far_above_beta(params: Params, node: Node) -> bool:
    """Reverse futility: so far ahead that the few plies left are unlikely to change it."""
    margin = params.reverse_futility_margin * (node.depth - node.improving)
    return params.use_pruning and node.depth <= params.reverse_futility_depth and node.estimate - margin >= node.beta


@inline
def is_far_below_alpha(params: Params, node: Node) -> bool:
    """Razoring: so far behind that only a capture could help, which quiescence can check."""
    margin = params.razoring_margin * node.depth
    return params.use_pruning and node.depth <= params.razoring_depth and node.estimate + margin < node.alpha


@inline
def may_try_null_move(searcher: Searcher, node: Node) -> bool:
    """If passing is good enough, some move will be. That fails in zugzwang, which is common with only pawns."""
    params, position = searcher.params, frame_at(searcher, node.ply).position
    is_ahead = node.estimate >= node.beta and node.static_eval >= node.beta
    may_pass = frame_at(searcher, node.ply - 1).move != NO_MOVE and officers(position, position.side) != 0
    return params.use_null_move and node.depth >= params.null_move_depth and is_ahead and may_pass


@inline
def may_try_probcut(params: Params, node: Node, raised_beta: int) -> bool:
    """A capture that wins by a wide margin in a shallow search will most likely win in the deep one."""
    table_disagrees = node.stored.bound != NO_BOUND and node.stored.score < raised_beta
    return params.use_pruning and node.depth >= params.probcut_depth and not table_disagrees


@inline
def is_not_worth_searching(searcher: Searcher, node: Node, move: Move, history: int) -> bool:
    """Nothing is pruned until some move has escaped mate, so a mate score is always proved."""
    params, frame = searcher.params, frame_at(searcher, node.ply)
    if not params.use_pruning or node.best_score <= -DECISIVE or not officers(frame.position, frame.position.side):
        return False
    if is_noisy(move) or gives_direct_check(frame, move):
        return not wins_at_least(frame.position, move, -params.noisy_exchange_margin * node.depth - history // 128)

    reduction = base_reduction(params, node) - history * params.reduction_per_history // 1024
    likely_depth = max(node.depth - reduction // ONE_PLY, 0)
    if _is_late(params, node) or _is_futile(params, node, likely_depth):
        skip_quiet_moves(frame.picker)  # the rest are later and worse still
        return True
    if history < -params.history_pruning_margin * node.depth:
        return True
    return not wins_at_least(frame.position, move, -params.quiet_exchange_margin * likely_depth * likely_depth)


@inline
def is_futile_capture(searcher: Searcher, node: Node, move: Move) -> bool:
    """In quiescence: even with the victim and a margin, we would stay below alpha."""
    position = frame_at(searcher, node.ply).position
    hope = node.static_eval + searcher.params.quiescence_futility_margin
    if not searcher.params.use_pruning or hope > node.alpha:
        return False
    return hope + material_gain(position, move) <= node.alpha or not wins_at_least(position, move, 1)


@inline
def _is_late(params: Params, node: Node) -> bool:
    """With good ordering, a quiet move this far down the list is hardly ever best."""
    return node.move_count > (params.late_move_count + node.depth * node.depth) >> (not node.improving)


@inline
def _is_futile(params: Params, node: Node, likely_depth: int) -> bool:
    """A quiet move seldom gains much."""
    hope = node.static_eval + params.futility_margin + params.futility_margin_per_depth * likely_depth
    return not node.in_check and likely_depth <= params.futility_depth and hope <= node.alpha
