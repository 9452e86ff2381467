"""When to give up on a node or a move without proof. Each rule is sometimes wrong, and pays for it in depth."""

from lancehead.compiled.board.exchange import material_gain, wins_at_least
from lancehead.compiled.board.moves import NO_MOVE, PROMOTION, Move, is_noisy, target_of
from lancehead.compiled.board.position import Position, occupied, officers
from lancehead.compiled.intrinsics import popcount
from lancehead.compiled.jit import inline
from lancehead.compiled.search.hunt import is_hunted, is_hunting, is_in_mating_net
from lancehead.compiled.search.node import Node
from lancehead.compiled.search.params import Params
from lancehead.compiled.search.picker import skip_quiet_moves
from lancehead.compiled.search.reductions import ONE_PLY, base_reduction
from lancehead.compiled.search.state import Frame, Searcher, anticipate, frame_at, gives_direct_check
from lancehead.compiled.search.transposition import LOWER, NO_BOUND
from lancehead.compiled.search.values import DECISIVE, is_decisive

_FEW_PIECES = 7


@inline
def may_prune_node(searcher: Searcher, node: Node) -> bool:
    """Only where a guess will do, there is an evaluation to guess from, and no mate is being proved."""
    if node.is_pv or node.in_check or node.excluded or is_decisive(node.beta):
        return False
    return not is_in_mating_net(searcher.params, node, frame_at(searcher, node.ply))


@inline
def _may_guess_by_material(params: Params, node: Node) -> bool:
    return params.use_pruning and not is_hunting(params, node) and not is_hunted(params, node)


@inline
def is_far_above_beta(params: Params, node: Node) -> bool:
    """Reverse futility: so far ahead that the few plies left are unlikely to change it."""
    margin = params.reverse_futility_margin * (node.depth - node.improving)
    margin += params.reverse_futility_per_doubt * node.doubt // 64
    return params.use_pruning and node.depth <= params.reverse_futility_depth and node.estimate - margin >= node.beta


@inline
def is_far_below_alpha(params: Params, node: Node) -> bool:
    """Razoring: so far behind that only a capture could help, which quiescence can check."""
    is_hopeless = node.estimate + params.razoring_margin * node.depth < node.alpha
    return params.use_pruning and node.depth <= params.razoring_depth and is_hopeless and not is_hunting(params, node)


@inline
def may_try_null_move(searcher: Searcher, node: Node) -> bool:
    """If passing is good enough, some move will be. That fails in zugzwang, which is common with only pawns."""
    params, position = searcher.params, frame_at(searcher, node.ply).position
    is_ahead = node.cut_node and node.estimate >= node.beta and node.static_eval >= node.beta
    may_pass = frame_at(searcher, node.ply - 1).move != NO_MOVE and officers(position, position.side) != 0
    may_pass &= node.ply >= searcher.first_ply_to_pass
    return params.use_null_move and node.depth >= params.null_move_depth and is_ahead and may_pass


@inline
def was_far_above_beta(params: Params, node: Node) -> bool:
    """ProbCut for free: the table knows that a somewhat shallower search won by a wide margin."""
    stored = node.stored
    is_vouched_for = stored.bound & LOWER != 0 and stored.depth >= node.depth - 4 and not is_decisive(stored.score)
    is_guess_enough = _may_guess_by_material(params, node) and not node.is_pv
    return is_guess_enough and is_vouched_for and stored.score >= node.beta + params.table_probcut_margin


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
    reduction = base_reduction(params, node) - history * params.reduction_per_history // 1024
    likely_depth = max(node.depth - reduction // ONE_PLY, 0)
    if gives_direct_check(frame, move):
        return not is_hunting(params, node) and _loses_too_much(params, node, frame.position, move, history)
    if is_noisy(move):
        is_futile = _wins_too_little(params, node, frame.position, move, likely_depth)
        return is_futile or _loses_too_much(params, node, frame.position, move, history)
    return _is_idle(params, node, frame, move, history, likely_depth)


@inline
def _loses_too_much(params: Params, node: Node, position: Position, move: Move, history: int) -> bool:
    allowance = params.noisy_exchange_margin * node.depth + params.exchange_per_history * history // 1024
    return not wins_at_least(position, move, -allowance)


@inline
def _wins_too_little(params: Params, node: Node, position: Position, move: Move, likely_depth: int) -> bool:
    if likely_depth > params.capture_futility_depth or not _may_guess_by_material(params, node):
        return False
    margin = params.capture_futility_margin + params.capture_futility_margin_per_depth * likely_depth
    return not _has_few_pieces(position) and _gives_up(node, node.static_eval + margin + material_gain(position, move))


@inline
def _is_idle(params: Params, node: Node, frame: Frame, move: Move, history: int, likely_depth: int) -> bool:
    """A quiet move seldom gains much. If one is late or futile, so are the rest, unless it came out of turn."""
    if _is_late(params, node):
        _gives_up(node, min(node.static_eval, node.alpha))  # the moves tried so far may all have been blunders
        skip_quiet_moves(frame.picker)
        return True
    if is_hunting(params, node):
        return False
    hope = node.static_eval + params.futility_margin + params.futility_margin_per_depth * likely_depth
    hope += params.futility_per_history * history // 1024
    if likely_depth <= params.futility_depth and _gives_up(node, hope):
        if move != frame.picker.killer:
            skip_quiet_moves(frame.picker)
        return True
    if history < -params.history_pruning_margin * node.depth:
        return True
    return not wins_at_least(frame.position, move, -params.quiet_exchange_margin * likely_depth * likely_depth)


@inline
def is_futile_capture(searcher: Searcher, node: Node, move: Move) -> bool:
    """In quiescence: it comes too late, would leave us below alpha even with a margin, or loses material."""
    params, frame, least_gain = searcher.params, frame_at(searcher, node.ply), 0
    if params.use_pruning and not _has_few_pieces(frame.position) and not gives_direct_check(frame, move):
        is_urgent = move & PROMOTION != 0 or target_of(move) == target_of(frame_at(searcher, node.ply - 1).move)
        if node.move_count >= params.quiescence_move_count and not is_urgent and _may_guess_by_material(params, node):
            return True
        hope = node.static_eval + params.quiescence_futility_margin
        if _gives_up(node, hope + material_gain(frame.position, move)):
            return True
        least_gain = 1 if _gives_up(node, hope) else 0  # an even trade will not do either
    anticipate(searcher, node.ply, move)
    return not wins_at_least(frame.position, move, least_gain)


@inline
def is_needless_evasion(searcher: Searcher, node: Node, move: Move) -> bool:
    """In quiescence one way out of mate is enough, unless another may keep the king in a fortress."""
    is_spare = node.best_score > -DECISIVE and not is_noisy(move)
    return is_spare and not _has_few_pieces(frame_at(searcher, node.ply).position)


@inline
def _is_late(params: Params, node: Node) -> bool:
    """With good ordering, a quiet move this far down the list is hardly ever best."""
    return node.move_count > (params.late_move_count + node.depth * node.depth) >> (not node.improving)


@inline
def _gives_up(node: Node, hope: int) -> bool:
    """Whether a move that can score `hope` at best is futile. If so, the node's upper bound must allow for it."""
    if node.in_check or hope > node.alpha or is_decisive(node.alpha):
        return False
    node.best_score = max(node.best_score, hope)
    return True


@inline
def _has_few_pieces(position: Position) -> bool:
    """Then a capture may reach a known ending, and be worth far more than its victim."""
    return popcount(occupied(position)) <= _FEW_PIECES


@inline
def tempered(params: Params, score: int, beta: int, depth: int) -> int:
    """A cut-off's score rests on pruned searches, so the shallower it is, the less of its excess is believed."""
    if not params.use_pruning or score <= beta or is_decisive(score) or is_decisive(beta):
        return score
    return (score * depth + beta) // (depth + 1)
