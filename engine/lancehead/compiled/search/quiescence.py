"""Past the horizon, plays out captures, so that no position is judged in the middle of an exchange."""

from lancehead.compiled.board.movegen import list_legal_moves
from lancehead.compiled.board.moves import NO_MOVE
from lancehead.compiled.intrinsics import local
from lancehead.compiled.jit import compiled, inline
from lancehead.compiled.search.move_pruning import evasion_pruning_applies, prune_capture
from lancehead.compiled.search.node import (
    Node,
    evaluation_of,
    has_upcoming_repetition,
    open_node,
    probe_table,
    set_static_eval,
    store_in_table,
    table_cutoff_applies,
    terminal_score,
)
from lancehead.compiled.search.picker import next_move, start_picking
from lancehead.compiled.search.pruning import fail_firm
from lancehead.compiled.search.state import Searcher, descend, frame_at, is_stopped, update_pv
from lancehead.compiled.search.transposition import LOWER, NO_BOUND, UPPER
from lancehead.compiled.search.values import DRAW, NO_SCORE, mated_in


@compiled
def quiescence(searcher: Searcher, ply: int, alpha: int, beta: int) -> int:
    """The side to move may stand pat on the static evaluation instead of capturing, unless it is in check."""
    node = local(Node)
    open_node(searcher, node, ply, 0, alpha, beta)
    score = terminal_score(searcher, ply)
    if score != NO_SCORE:
        return score
    if has_upcoming_repetition(searcher, node):
        return DRAW
    probe_table(searcher, node)
    if table_cutoff_applies(searcher, node):
        return node.stored.score

    set_static_eval(searcher, node)
    if not searcher.params.use_quiescence:
        return _score_as_it_stands(searcher, node)
    node.best_score = mated_in(ply) if node.in_check else node.estimate
    if node.best_score >= beta:
        if node.stored.evaluation == NO_SCORE:
            store_in_table(searcher, node, NO_MOVE, DRAW, 0, NO_BOUND)
        return fail_firm(searcher.params, node.best_score, beta, 1)
    node.alpha = max(alpha, node.best_score)

    start_picking(searcher, ply, node.stored.move, noisy_only=not node.in_check)
    while node.alpha < beta:
        move = next_move(searcher, ply)
        if move == NO_MOVE:
            break
        if node.in_check:
            if evasion_pruning_applies(node, frame_at(searcher, ply).position, move):
                break
        elif prune_capture(searcher, node, move):
            continue
        node.move_count += 1
        descend(searcher, ply, move)
        score = -quiescence(searcher, ply + 1, -beta, -node.alpha)
        if is_stopped(searcher):
            return DRAW
        node.best_score = max(node.best_score, score)
        if score > node.alpha:
            node.alpha, node.best_move = score, move
            if node.is_pv:
                update_pv(searcher, ply, move)

    node.best_score = fail_firm(searcher.params, node.best_score, beta, 1)
    store_in_table(searcher, node, node.best_move, node.best_score, 0, LOWER if node.best_score >= beta else UPPER)
    return node.best_score


@inline
def _score_as_it_stands(searcher: Searcher, node: Node) -> int:
    """The textbook's leaf, for when quiescence is switched off."""
    frame = frame_at(searcher, node.ply)
    list_legal_moves(frame.position, frame.picker.found)
    if frame.picker.found.count == 0:
        return mated_in(node.ply) if node.in_check else DRAW
    return evaluation_of(searcher, node.ply) if node.in_check else node.static_eval
