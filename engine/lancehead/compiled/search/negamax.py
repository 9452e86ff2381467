"""Alpha-beta search in negamax form: one side's score is the other's negated, so one function serves both.

This file holds the control flow and every recursive call. The decisions are in `pruning`, `reductions` and
`extensions`.
"""

from lancehead.compiled.board.exchange import wins_at_least
from lancehead.compiled.board.moves import NO_MOVE, Move, is_noisy
from lancehead.compiled.intrinsics import local
from lancehead.compiled.jit import compiled, inline
from lancehead.compiled.search.correction import learn_correction
from lancehead.compiled.search.endings import syzygy_score
from lancehead.compiled.search.extensions import (
    is_evidently_singular,
    may_be_singular,
    singular_bar,
    singular_extension,
)
from lancehead.compiled.search.history import (
    history_of,
    learn_from_best_move,
    learn_from_evaluation,
    learn_from_fail_low,
    learn_from_hint,
    note_failure,
)
from lancehead.compiled.search.node import (
    Node,
    assess,
    can_force_draw,
    final_score,
    open_node,
    recall,
    remember,
    table_decides,
)
from lancehead.compiled.search.picker import next_move, start_picking
from lancehead.compiled.search.pruning import (
    is_far_above_beta,
    is_far_below_alpha,
    is_not_worth_searching,
    may_prune_node,
    may_try_null_move,
    may_try_probcut,
    tempered,
    was_far_above_beta,
)
from lancehead.compiled.search.quiescence import quiescence
from lancehead.compiled.search.reductions import (
    hindsight,
    is_unguided,
    late_move_reduction,
    null_move_reduction,
    second_look,
)
from lancehead.compiled.search.state import Searcher, adopt_line, descend, frame_at, is_stopped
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

    # Exits: the game is over, or a mate nearer to the root makes this line pointless.
    score = final_score(searcher, ply)
    if score != NO_SCORE:
        return score
    node.alpha, node.beta = max(alpha, mated_in(ply)), min(beta, mate_in(ply + 1))
    if node.alpha >= node.beta:
        return node.alpha
    if can_force_draw(searcher, node):
        return DRAW

    # Tables. A tablebase win is a bound, since there may be a mate, so the principal variation searches on.
    recall(searcher, node)
    if table_decides(searcher, node):
        if node.stored.score >= beta:
            learn_from_hint(searcher, ply, depth, node.stored.move, params.history_table_share)
        return node.stored.score
    known = NO_SCORE if excluded else syzygy_score(searcher, frame.position, ply, depth)
    if known != NO_SCORE and not (is_decisive(known) and _leaves_window_open(node, known)):
        bound = EXACT if not is_decisive(known) else LOWER if known > 0 else UPPER
        remember(searcher, node, NO_MOVE, known, depth, bound)
        return known

    prepare(searcher, node)
    node.depth = min(node.depth + hindsight(searcher, node), MAX_DEPTH)

    # Can we do without trying the moves?
    if may_prune_node(searcher, node):
        score = _prune_node(searcher, node)
        if score != NO_SCORE:
            return score
    if was_far_above_beta(params, node):
        return node.beta + params.table_probcut_margin
    node.depth -= is_unguided(params, node)

    extension = 0
    if may_be_singular(searcher, node):
        bar = singular_bar(params, node)
        score = negamax(searcher, ply, (node.depth - 1) // 2, bar - 1, bar, cut_node, node.stored.move)
        if score >= max(bar, node.beta) and not is_decisive(score):
            return score  # multi-cut: a second move also beats beta
        extension = singular_extension(searcher, node, bar, score)
    elif is_evidently_singular(searcher, node):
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
        if not is_not_worth_searching(searcher, node, move, history):
            try_move(searcher, node, move, history, extension if move == node.stored.move else 0)
            if is_stopped(searcher):
                return DRAW

    if node.move_count == 0:
        return node.alpha if excluded else mated_in(ply) if node.in_check else DRAW
    node.best_score = tempered(params, node.best_score, node.beta, node.depth)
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
    assess(searcher, node)
    if not node.in_check:
        plies_back = 4 if frame_at(searcher, node.ply - 2).static_eval == NO_SCORE else 2
        node.improving = node.static_eval > frame_at(searcher, node.ply - plies_back).static_eval
        if node.stored.evaluation == NO_SCORE and not node.excluded:
            remember(searcher, node, NO_MOVE, DRAW, 0, NO_BOUND)
            learn_from_evaluation(searcher, node.ply)
    frame_at(searcher, node.ply + 1).killer = NO_MOVE
    frame_at(searcher, node.ply + 2).cutoffs = 0


@inline
def _prune_node(searcher: Searcher, node: Node) -> int:
    """A score that is probably on the right side of the window, or NO_SCORE."""
    params, ply, beta = searcher.params, node.ply, node.beta
    if is_far_above_beta(params, node):
        return (node.estimate + beta) // 2

    if is_far_below_alpha(params, node):
        score = quiescence(searcher, ply, node.alpha, beta)
        if score <= node.alpha:
            return score

    if may_try_null_move(searcher, node):
        depth = node.depth - null_move_reduction(params, node)
        descend(searcher, ply, NO_MOVE)
        score = -search(searcher, ply + 1, depth, -beta, 1 - beta, False)
        if score >= beta and not _is_zugzwang(searcher, node, depth):
            return beta if is_decisive(score) else score  # passing proves no mate

    raised_beta = beta + params.probcut_margin
    return _probcut(searcher, node, raised_beta) if may_try_probcut(params, node, raised_beta) else NO_SCORE


@inline
def _is_zugzwang(searcher: Searcher, node: Node, depth: int) -> bool:
    """Passing was good enough. In a deep search, check that a move is too, with no passing for a while."""
    if node.depth < searcher.params.verification_depth or searcher.first_ply_to_pass:
        return False
    searcher.first_ply_to_pass = node.ply + 1 + 3 * max(depth, 0) // 4
    score = search(searcher, node.ply, depth, node.beta - 1, node.beta, False)
    searcher.first_ply_to_pass = 0
    return score < node.beta


@inline
def _probcut(searcher: Searcher, node: Node, raised_beta: int) -> int:
    ply, frame = node.ply, frame_at(searcher, node.ply)
    start_picking(searcher, ply, node.stored.move, noisy_only=True)
    while True:
        move = next_move(searcher, ply)
        if move == NO_MOVE:
            return NO_SCORE
        if wins_at_least(frame.position, move, max(raised_beta - node.static_eval, 0)):
            descend(searcher, ply, move)
            score = -quiescence(searcher, ply + 1, -raised_beta, 1 - raised_beta)
            if score >= raised_beta:
                score = -search(searcher, ply + 1, node.depth - 4, -raised_beta, 1 - raised_beta, not node.cut_node)
            if score >= raised_beta and not is_stopped(searcher):
                remember(searcher, node, move, score, node.depth - 3, LOWER)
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
        adopt_line(searcher, node.ply, move)


@inline
def _principal_variation_search(searcher: Searcher, node: Node, move: Move, history: int, depth: int) -> int:
    """The first move is expected to be best. The others only have to prove worse, which a null window does cheaply."""
    frame, ply, alpha = frame_at(searcher, node.ply), node.ply + 1, node.alpha
    if node.move_count > 1:
        reduction = max(min(late_move_reduction(searcher, node, move, history), depth - 1), 0)
        frame.reduction = reduction
        score = -search(searcher, ply, depth - reduction, -alpha - 1, -alpha, reduction > 0 or not node.cut_node)
        frame.reduction = 0
        if score > alpha and reduction > 0:
            change = second_look(searcher.params, node, score, depth)
            depth += change
            if reduction + change > 0:
                score = -search(searcher, ply, depth, -alpha - 1, -alpha, not node.cut_node)
                share = searcher.params.history_second_look_share
                learn_from_hint(searcher, node.ply, depth, move, share if score > alpha else -share)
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
        learn_from_best_move(searcher, node.ply, node.depth + is_surprise, node.best_move)
    elif bound == UPPER and (node.is_pv or node.cut_node) and not node.excluded:
        learn_from_fail_low(searcher, node.ply, node.depth)

    error = node.best_score - node.static_eval
    proves_error = bound & (LOWER if error > 0 else UPPER) != 0
    if proves_error and not (node.in_check or node.excluded or is_noisy(node.best_move)):
        learn_correction(searcher, node.ply, node.depth, error)
    remember(searcher, node, node.best_move, node.best_score, node.depth, bound)
