"""When to skip a move unsearched. `prune_move` and `prune_capture` apply the rules, which are the predicates below.

SEE is static exchange evaluation. A move's futility value is the most that it can be expected to score.
"""

from lancehead.compiled.board.bitboards import bit
from lancehead.compiled.board.exchange import material_gain, wins_at_least
from lancehead.compiled.board.moves import PROMOTION, Move, is_noisy, origin_of, target_of
from lancehead.compiled.board.position import Position, occupied, officers
from lancehead.compiled.evaluation.endgames import FEW_PIECES
from lancehead.compiled.intrinsics import clamp, popcount
from lancehead.compiled.jit import inline
from lancehead.compiled.search.hunt import is_decided, is_hunting
from lancehead.compiled.search.node import Node
from lancehead.compiled.search.params import Params
from lancehead.compiled.search.picker import skip_quiet_moves
from lancehead.compiled.search.reductions import reduced_depth
from lancehead.compiled.search.state import Frame, Searcher, frame_at, gives_direct_check, prefetch_entry_after
from lancehead.compiled.search.values import DECISIVE, is_decisive


@inline
def prune_move(searcher: Searcher, node: Node, move: Move, history: int) -> bool:
    """Returns whether to skip the move. If so, the node's upper bound allows for what it might have scored."""
    params, frame = searcher.params, frame_at(searcher, node.ply)
    position = frame.position
    if not may_prune_moves(params, node, position):
        return False
    depth = reduced_depth(params, node, history)
    if gives_direct_check(frame, move):
        return not is_hunting(params, node) and noisy_see_pruning_applies(params, node, position, move, history)
    if not is_noisy(move):
        return _prune_quiet_move(params, node, frame, move, history, depth)

    value = node.static_eval + material_gain(position, move)
    value += params.capture_futility_margin + params.capture_futility_margin_per_depth * depth
    if capture_futility_applies(params, node, position, value, depth):
        node.best_score = max(node.best_score, value)
        return True
    return noisy_see_pruning_applies(params, node, position, move, history)


@inline
def _prune_quiet_move(params: Params, node: Node, frame: Frame, move: Move, history: int, depth: int) -> bool:
    """If one quiet move is late or futile, so are the rest, unless it came out of turn."""
    if late_move_pruning_applies(params, node):
        value = min(node.static_eval, node.alpha)  # the moves tried so far may all have been blunders
        if is_futile(node, value) and not node.excluded:  # a singular search asks how bad they are
            node.best_score = max(node.best_score, value)
        skip_quiet_moves(frame.picker)
        return True
    if is_hunting(params, node):
        return False

    value = node.static_eval + params.futility_margin + params.futility_margin_per_depth * depth
    value += params.futility_per_history * history // 1024
    if futility_applies(params, node, value, depth):
        node.best_score = max(node.best_score, value)
        if move != frame.picker.killer:
            skip_quiet_moves(frame.picker)
        return True
    if history_pruning_applies(params, node, history):
        return True
    return quiet_see_pruning_applies(params, frame, move, depth)


@inline
def prune_capture(searcher: Searcher, node: Node, move: Move) -> bool:
    """As `prune_move`, in quiescence, where no capture may lose material."""
    params, frame, least_gain = searcher.params, frame_at(searcher, node.ply), 0
    if params.use_pruning and not _has_few_pieces(frame.position) and not gives_direct_check(frame, move):
        if late_capture_pruning_applies(params, node, move, frame_at(searcher, node.ply - 1).move):
            return True
        value, gain = node.static_eval + params.quiescence_futility_margin, material_gain(frame.position, move)
        if is_futile(node, value + gain):  # delta pruning
            node.best_score = max(node.best_score, value + gain)
            return True
        if is_futile(node, value):  # then an even trade will not do either
            node.best_score, least_gain = max(node.best_score, value), 1
    prefetch_entry_after(searcher, node.ply, move)
    return not wins_at_least(frame.position, move, least_gain)


@inline
def may_prune_moves(params: Params, node: Node, position: Position) -> bool:
    """Nothing is pruned until some move has escaped mate, so a mate score is always proved."""
    return params.use_pruning and node.best_score > -DECISIVE and officers(position, position.side) != 0


@inline
def late_move_pruning_applies(params: Params, node: Node) -> bool:
    """With good ordering, a quiet move this far down the list is hardly ever best, least of all as we slip."""
    share = clamp(params.late_move_share + params.late_move_share_per_improvement * node.improvement // 64, 28, 76)
    return 64 * node.move_count > (params.late_move_count + node.depth * node.depth) * share


@inline
def futility_applies(params: Params, node: Node, value: int, depth: int) -> bool:
    """Near the leaves, a quiet move has no time to gain more than a margin."""
    return depth <= params.futility_depth and is_futile(node, value)


@inline
def capture_futility_applies(params: Params, node: Node, position: Position, value: int, depth: int) -> bool:
    """Nor has a capture, beyond its victim, while it is material that counts."""
    if depth > params.capture_futility_depth or is_decided(params, node):
        return False
    return not _has_few_pieces(position) and is_futile(node, value)


@inline
def history_pruning_applies(params: Params, node: Node, history: int) -> bool:
    """The move has failed again and again in like positions."""
    return history < -params.history_pruning_margin * node.depth


@inline
def quiet_see_pruning_applies(params: Params, frame: Frame, move: Move, depth: int) -> bool:
    """The move hangs more material than the plies left could justify."""
    is_exposed = frame.threats & (bit(origin_of(move)) | bit(target_of(move))) != 0
    return is_exposed and not wins_at_least(frame.position, move, -params.quiet_exchange_margin * depth * depth)


@inline
def noisy_see_pruning_applies(params: Params, node: Node, position: Position, move: Move, history: int) -> bool:
    """The same for a capture or a check, which may lose more, above all if it has worked before."""
    allowance = params.noisy_exchange_margin * node.depth + params.exchange_per_history * history // 1024
    return not wins_at_least(position, move, -allowance)


@inline
def late_capture_pruning_applies(params: Params, node: Node, move: Move, last_move: Move) -> bool:
    """In quiescence, after the first few captures only recaptures and promotions are worth trying."""
    is_urgent = move & PROMOTION != 0 or target_of(move) == target_of(last_move)
    return node.move_count >= params.quiescence_move_count and not is_urgent and not is_decided(params, node)


@inline
def evasion_pruning_applies(node: Node, position: Position, move: Move) -> bool:
    """In quiescence one way out of mate is enough, unless another may keep the king in a fortress."""
    return node.best_score > -DECISIVE and not is_noisy(move) and not _has_few_pieces(position)


@inline
def is_futile(node: Node, value: int) -> bool:
    """Whether a move that scores `value` at best cannot raise alpha."""
    return not node.in_check and value <= node.alpha and not is_decisive(node.alpha)


@inline
def _has_few_pieces(position: Position) -> bool:
    """Then a capture may reach a known ending, and be worth far more than its victim."""
    return popcount(occupied(position)) <= FEW_PIECES
