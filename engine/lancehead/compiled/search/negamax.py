"""Alpha-beta search in negamax form: one side's score is the other's negated, so one function serves both.

This file holds the control flow and every recursive call. The decisions are in `pruning`, `move_pruning`,
`reductions` and `extensions`.
"""

from lancehead.compiled.board.exchange import wins_at_least
from lancehead.compiled.board.moves import NO_MOVE, Move, is_noisy
from lancehead.compiled.intrinsics import local
from lancehead.compiled.jit import compiled, inline
from lancehead.compiled.search.correction import update_correction_history
from lancehead.compiled.search.endings import syzygy_score
from lancehead.compiled.search.extensions import (
    low_depth_extension_applies,
    singular_beta,
    singular_extension,
    singular_search_applies,
)
from lancehead.compiled.search.history import (
    history_of,
    note_failure,
    reward_previous_move,
    update_continuation_history,
    update_histories,
    update_history_by_evaluation,
)
from lancehead.compiled.search.move_pruning import prune_move
from lancehead.compiled.search.node import (
    Node,
    has_upcoming_repetition,
    open_node,
    probe_table,
    set_static_eval,
    store_in_table,
    table_cutoff_applies,
    terminal_score,
)
from lancehead.compiled.search.picker import next_move, start_picking
from lancehead.compiled.search.pruning import (
    fail_firm,
    may_prune_node,
    null_move_applies,
    probcut_applies,
    razoring_applies,
    reverse_futility_applies,
    table_probcut_applies,
)
from lancehead.compiled.search.quiescence import quiescence
from lancehead.compiled.search.reductions import (
    deeper_or_shallower,
    hindsight_adjustment,
    internal_iterative_reduction,
    late_move_reduction,
    null_move_reduction,
    probcut_reduction,
)
from lancehead.compiled.search.state import Searcher, descend, frame_at, is_stopped, update_pv
from lancehead.compiled.search.transposition import EXACT, LOWER, NO_BOUND, UPPER
from lancehead.compiled.search.values import DRAW, INFINITE, MAX_DEPTH, NO_SCORE, is_decisive, mate_in, mated_in


@inline
def search(searcher: Searcher, ply: int, depth: int, alpha: int, beta: int, cut_node: bool) -> int:
    if depth <= 0:
        return quiescence(searcher, ply, alpha, beta)
    return negamax(searcher, ply, min(depth, MAX_DEPTH), alpha, beta, cut_node, NO_MOVE)


@compiled
def negamax(searcher: Searcher, ply: int, depth: int, alpha: int, beta: int, cut_node: bool, excluded: Move) -> int:
    """The score of the position at `ply`, for the side to move.

    Between `alpha` and `beta` it is exact, and the frame holds its line. At or below `alpha` it is an upper bound,
    and at or above `beta` a lower one. Once the search is stopped it means nothing.
    """
    assert ply > 0 and 0 < depth <= MAX_DEPTH
    assert not (cut_node and beta - alpha > 1), "a PV node is not expected to fail high"
    params, frame, node = searcher.params, frame_at(searcher, ply), local(Node)
    open_node(searcher, node, ply, depth, alpha, beta)
    node.cut_node, node.excluded = cut_node, excluded

    # The game is over, or a mate nearer to the root makes this line pointless: mate distance pruning.
    score = terminal_score(searcher, ply)
    if score != NO_SCORE:
        return score
    node.alpha, node.beta = max(alpha, mated_in(ply)), min(beta, mate_in(ply + 1))
    if node.alpha >= node.beta:
        return node.alpha
    if has_upcoming_repetition(searcher, node):
        return DRAW

    # Tables. A tablebase win is a bound, since there may be a mate, so the principal variation searches on.
    probe_table(searcher, node)
    if table_cutoff_applies(searcher, node):
        if node.stored.score >= beta:
            update_continuation_history(searcher, ply, depth, node.stored.move, params.history_table_share)
        return node.stored.score
    known = NO_SCORE if excluded else syzygy_score(searcher, frame.position, ply, depth)
    if known != NO_SCORE and not (is_decisive(known) and _leaves_window_open(node, known)):
        bound = EXACT if not is_decisive(known) else LOWER if known > 0 else UPPER
        store_in_table(searcher, node, NO_MOVE, known, depth, bound)
        return known

    prepare(searcher, node)
    node.depth = min(node.depth + hindsight_adjustment(searcher, node), MAX_DEPTH)

    # Can we do without trying the moves?
    if may_prune_node(searcher, node):
        score = _prune_node(searcher, node)
        if score != NO_SCORE:
            return score
    if table_probcut_applies(params, node):
        return node.beta + params.table_probcut_margin
    node.depth -= internal_iterative_reduction(params, node)

    extension = 0
    if singular_search_applies(searcher, node):
        bar = singular_beta(params, node)
        score = negamax(searcher, ply, (node.depth - 1) // 2, bar - 1, bar, cut_node, node.stored.move)
        if score >= max(bar, node.beta) and not is_decisive(score):
            return score  # multi-cut: a second move also beats beta
        extension = singular_extension(searcher, node, bar, score)
    elif low_depth_extension_applies(searcher, node):
        extension = 1

    # The moves.
    start_moves(searcher, node, node.stored.move)
    while node.alpha < node.beta:
        move = next_move(searcher, ply)
        if move == NO_MOVE:
            break
        if move == excluded:
            continue
        node.move_count += 1
        history = history_of(searcher, ply, move)
        if not prune_move(searcher, node, move, history):
            try_move(searcher, node, move, history, extension if move == node.stored.move else 0)
            if is_stopped(searcher):
                return DRAW

    if node.move_count == 0:
        return node.alpha if excluded else mated_in(ply) if node.in_check else DRAW
    node.best_score = fail_firm(params, node.best_score, node.beta, node.depth)
    if known != NO_SCORE:
        node.best_score = max(node.best_score, known) if known > 0 else min(node.best_score, known)
    conclude(searcher, node)
    return node.best_score


@inline
def _leaves_window_open(node: Node, known: int) -> bool:
    return known < node.beta if known > 0 else known > node.alpha


@inline
def prepare(searcher: Searcher, node: Node) -> None:
    """Evaluate the position, and see how the game is going."""
    set_static_eval(searcher, node)
    if not node.in_check:
        plies_back = 4 if frame_at(searcher, node.ply - 2).static_eval == NO_SCORE else 2
        node.improvement = node.static_eval - frame_at(searcher, node.ply - plies_back).static_eval
        node.improving = node.improvement > 0
        if node.stored.evaluation == NO_SCORE and not node.excluded:
            store_in_table(searcher, node, NO_MOVE, DRAW, 0, NO_BOUND)
            update_history_by_evaluation(searcher, node.ply)
    frame_at(searcher, node.ply + 1).killer = NO_MOVE
    frame_at(searcher, node.ply + 2).cutoffs = 0


@inline
def _prune_node(searcher: Searcher, node: Node) -> int:
    """A score that is probably on the right side of the window, or NO_SCORE."""
    params, ply, beta = searcher.params, node.ply, node.beta
    if reverse_futility_applies(params, node):
        return (node.estimate + beta) // 2

    if razoring_applies(params, node):
        score = quiescence(searcher, ply, node.alpha, beta)
        if score <= node.alpha:
            return score

    if null_move_applies(searcher, node):
        depth = node.depth - null_move_reduction(params, node)
        descend(searcher, ply, NO_MOVE)
        score = -search(searcher, ply + 1, depth, -beta, 1 - beta, False)
        if score >= beta and not _verification_search_fails(searcher, node, depth):
            return beta if is_decisive(score) else score  # passing proves no mate

    probcut_beta = beta + params.probcut_margin
    return _probcut(searcher, node, probcut_beta) if probcut_applies(params, node, probcut_beta) else NO_SCORE


@inline
def _verification_search_fails(searcher: Searcher, node: Node, depth: int) -> bool:
    """Passing was good enough. In a deep search, check that a move is too, with no passing for a while."""
    if node.depth < searcher.params.verification_depth or searcher.first_ply_to_pass:
        return False
    searcher.first_ply_to_pass = node.ply + 1 + 3 * max(depth, 0) // 4
    score = search(searcher, node.ply, depth, node.beta - 1, node.beta, False)
    searcher.first_ply_to_pass = 0
    return score < node.beta


@inline
def _probcut(searcher: Searcher, node: Node, probcut_beta: int) -> int:
    ply, frame = node.ply, frame_at(searcher, node.ply)
    start_picking(searcher, ply, node.stored.move, noisy_only=True)
    while True:
        move = next_move(searcher, ply)
        if move == NO_MOVE:
            return NO_SCORE
        if wins_at_least(frame.position, move, max(probcut_beta - node.static_eval, 0)):
            descend(searcher, ply, move)
            score = -quiescence(searcher, ply + 1, -probcut_beta, 1 - probcut_beta)
            if score < probcut_beta:
                continue
            depth = node.depth - probcut_reduction(searcher.params, node, score)
            if depth > 0:
                score = -search(searcher, ply + 1, depth, -probcut_beta, 1 - probcut_beta, not node.cut_node)
            if score >= probcut_beta and not is_stopped(searcher):
                store_in_table(searcher, node, move, score, depth + 1, LOWER)
                return score


@inline
def start_moves(searcher: Searcher, node: Node, first_move: Move) -> None:
    frame_at(searcher, node.ply).tried_count = 0
    start_picking(searcher, node.ply, first_move)


@inline
def try_move(searcher: Searcher, node: Node, move: Move, history: int, extension: int) -> None:
    """Search a move, and keep it if it is the best so far."""
    frame = frame_at(searcher, node.ply)
    descend(searcher, node.ply, move)
    frame_at(searcher, node.ply + 1).double_extensions += extension > 1
    score = _principal_variation_search(searcher, node, move, history, node.depth - 1 + extension)
    if is_stopped(searcher):
        return
    node.best_score = max(node.best_score, score)
    if score <= node.alpha:
        note_failure(frame, move)
        return
    assert node.is_pv or score >= node.beta, "no score lies inside a null window"
    node.alpha, node.best_move = score, move
    if node.is_pv:
        update_pv(searcher, node.ply, move)


@inline
def _principal_variation_search(searcher: Searcher, node: Node, move: Move, history: int, depth: int) -> int:
    """The first move is expected to be best. The others only have to prove worse, which a null window does cheaply."""
    frame, ply, alpha = frame_at(searcher, node.ply), node.ply + 1, node.alpha
    if node.move_count > 1:
        reduction = min(late_move_reduction(searcher, node, move, history), max(depth - 1, 0))
        frame.reduction = reduction
        score = -search(searcher, ply, depth - reduction, -alpha - 1, -alpha, reduction > 0 or not node.cut_node)
        frame.reduction = 0
        if score > alpha and reduction > 0:
            change = deeper_or_shallower(searcher.params, node, score, depth)
            depth += change
            if reduction + change > 0:
                score = -search(searcher, ply, depth, -alpha - 1, -alpha, not node.cut_node)
                share = searcher.params.history_second_look_share
                update_continuation_history(searcher, node.ply, depth, move, share if score > alpha else -share)
        if score <= alpha or not node.is_pv:
            return score
    return -search(searcher, ply, depth, -node.beta, -alpha, not node.is_pv and not node.cut_node)


@inline
def conclude(searcher: Searcher, node: Node) -> None:
    """Learn from the result, and store it."""
    assert node.move_count > 0 and -INFINITE < node.best_score < INFINITE
    bound = LOWER if node.best_score >= node.beta else EXACT if node.best_move else UPPER
    if node.best_move:
        frame_at(searcher, node.ply).cutoffs += bound == LOWER
        is_surprise = not node.in_check and node.static_eval < node.beta  # so the move earned it, not the position
        update_histories(searcher, node.ply, node.depth + is_surprise, node.best_move)
    elif bound == UPPER and (node.is_pv or node.cut_node) and not node.excluded:
        reward_previous_move(searcher, node.ply, node.depth)

    error = node.best_score - node.static_eval
    proves_error = bound & (LOWER if error > 0 else UPPER) != 0
    if proves_error and not (node.in_check or node.excluded or is_noisy(node.best_move)):
        update_correction_history(searcher, node.ply, node.depth, error)
    store_in_table(searcher, node, node.best_move, node.best_score, node.depth, bound)
