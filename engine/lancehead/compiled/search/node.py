"""What is known at one node of the search, and the steps that full-width and quiescence nodes share."""

from lancehead.compiled.board.draws import FIFTY_MOVES, can_step_back_to, is_draw
from lancehead.compiled.board.moves import Move
from lancehead.compiled.board.pieces import BLACK, WHITE, other
from lancehead.compiled.evaluation.endgames import can_mate_bare_king
from lancehead.compiled.evaluation.evaluate import evaluate, prefetch_pawn_entry
from lancehead.compiled.intrinsics import clamp
from lancehead.compiled.jit import inline
from lancehead.compiled.memory import Struct
from lancehead.compiled.network.evaluate import evaluate_by_network
from lancehead.compiled.search.correction import corrected, faded, locate_corrections
from lancehead.compiled.search.endings import built_in_score
from lancehead.compiled.search.sampling import sample
from lancehead.compiled.search.state import Searcher, frame_at, is_stopped
from lancehead.compiled.search.transposition import Stored, probe, proves, store, table_key
from lancehead.compiled.search.values import DRAW, INFINITE, MAX_EVALUATION, MAX_PLY, NO_SCORE, is_decisive

_MOST_DOUBT = 200


class Node(Struct):
    ply: int
    depth: int
    alpha: int
    beta: int
    is_pv: bool  # the exact score matters, not only on which side of the window it lies
    was_pv: bool  # now, or in an earlier search
    cut_node: bool  # expected to fail high
    in_check: bool
    excluded: Move  # left out, to see whether it is the only good move

    stored: Stored
    raw_eval: int
    static_eval: int  # corrected; NO_SCORE in check
    doubt: int  # the size of that correction, apart from the fading
    estimate: int  # the static evaluation, or the table's score where that is better informed
    improvement: int  # of the static evaluation, since our last move
    improving: bool

    move_count: int
    best_move: Move  # only a move that raised alpha
    best_score: int


@inline
def open_node(searcher: Searcher, node: Node, ply: int, depth: int, alpha: int, beta: int) -> None:
    assert 0 <= ply <= MAX_PLY and -INFINITE <= alpha < beta <= INFINITE
    frame = frame_at(searcher, ply)
    node.ply, node.depth, node.alpha, node.beta = ply, depth, alpha, beta
    node.is_pv = node.was_pv = beta - alpha > 1
    node.in_check = frame.position.checkers != 0
    node.raw_eval, node.best_score = NO_SCORE, -INFINITE
    frame.pv_length = 0
    # These arrive while we wait for the table, instead of one after another.
    if not searcher.network.width:
        prefetch_pawn_entry(searcher.evaluator, frame.position)
    locate_corrections(searcher, ply)
    searcher.selective_depth = max(searcher.selective_depth, ply)


@inline
def evaluation_of(searcher: Searcher, ply: int) -> int:
    """The linear evaluation knows how to mate a bare king, so it does that for the network too."""
    position = frame_at(searcher, ply).position
    if searcher.network.width and not (can_mate_bare_king(position, WHITE) or can_mate_bare_king(position, BLACK)):
        score = evaluate_by_network(searcher.network, searcher.accumulators[0], position, ply)
        if searcher.network.sees_attacks and not position.checkers:  # in check, threats look through the king
            frame_at(searcher, ply).threats = searcher.accumulators[0].inputs.attacks[other(position.side)]
    else:
        score = evaluate(searcher.evaluator, position)
    return clamp(score, -MAX_EVALUATION, MAX_EVALUATION)


@inline
def terminal_score(searcher: Searcher, ply: int) -> int:
    """The score of a node that needs no search, or NO_SCORE."""
    position = frame_at(searcher, ply).position
    if is_stopped(searcher) or is_draw(position, searcher.keys, FIFTY_MOVES + ply, ply):
        return DRAW
    if ply >= MAX_PLY:
        return evaluation_of(searcher, ply)
    return built_in_score(searcher, position, ply)


@inline
def has_upcoming_repetition(searcher: Searcher, node: Node) -> bool:
    """A draw is enough, and one move repeats a position of this line. Knowing that a ply early saves the search."""
    position = frame_at(searcher, node.ply).position
    if node.beta <= DRAW and searcher.params.use_pruning and not node.excluded:
        for back in range(3, min(position.reversible_plies + 1, node.ply), 2):
            if can_step_back_to(position, frame_at(searcher, node.ply - back).position):
                return True
    return False


@inline
def probe_table(searcher: Searcher, node: Node) -> None:
    frame = frame_at(searcher, node.ply)
    node.stored.evaluation = NO_SCORE
    if node.excluded:
        node.was_pv = frame.was_pv
    elif searcher.params.use_table:
        probe(searcher.table, table_key(frame.position), node.ply, node.stored)
        node.was_pv |= node.stored.was_pv
    frame.was_pv = node.was_pv


@inline
def table_cutoff_applies(searcher: Searcher, node: Node) -> bool:
    """A PV node is always searched, to keep its line whole. Near the fifty-move rule, the table cannot be trusted."""
    is_fresh = frame_at(searcher, node.ply).position.halfmove_clock < FIFTY_MOVES - 10
    return not node.is_pv and node.stored.depth >= node.depth and proves(node.stored, node.beta) and is_fresh


@inline
def store_in_table(searcher: Searcher, node: Node, move: Move, score: int, depth: int, bound: int) -> None:
    if searcher.params.use_table and not node.excluded:
        key = table_key(frame_at(searcher, node.ply).position)
        store(searcher.table, key, node.ply, move, score, node.raw_eval, depth, bound, node.was_pv)


@inline
def set_static_eval(searcher: Searcher, node: Node) -> None:
    """Evaluate the position as it stands. In check that means nothing."""
    frame = frame_at(searcher, node.ply)
    if node.in_check:
        node.raw_eval = node.static_eval = NO_SCORE
    elif node.excluded:
        node.raw_eval, node.static_eval = NO_SCORE, frame.static_eval
    else:
        node.raw_eval = node.stored.evaluation
        if node.raw_eval == NO_SCORE:
            node.raw_eval = evaluation_of(searcher, node.ply)
            if searcher.is_sampling:
                sample(searcher.samples[0], frame.position, node.raw_eval)
        node.static_eval = corrected(searcher, node.ply, node.raw_eval)
        if node.static_eval != node.raw_eval:
            node.doubt = min(abs(node.static_eval - faded(frame.position, node.raw_eval)), _MOST_DOUBT)
    frame.static_eval = node.estimate = node.static_eval
    if not node.in_check and proves(node.stored, node.static_eval) and not is_decisive(node.stored.score):
        node.estimate = node.stored.score
