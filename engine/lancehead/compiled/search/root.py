"""The top of the search, where Python calls in. It differs from other nodes in never pruning, and in keeping count."""

from lancehead.compiled.board.moves import NO_MOVE, Move
from lancehead.compiled.board.position import Position
from lancehead.compiled.intrinsics import local
from lancehead.compiled.jit import entry, inline
from lancehead.compiled.search.endings import play_out_mate
from lancehead.compiled.search.history import history_of
from lancehead.compiled.search.negamax import conclude, prepare, start_moves, try_move
from lancehead.compiled.search.node import Node, evaluation_of, open_node, probe_table
from lancehead.compiled.search.picker import next_move
from lancehead.compiled.search.state import LOOK_BACK, Root, Searcher, frame_at, is_stopped
from lancehead.compiled.search.values import LONGEST_MATE, NO_SCORE


@entry
def set_root(searcher: Searcher, position: Position) -> None:
    """Python fills in `keys`, `root` and the limits."""
    frame_at(searcher, 0).position = position
    frame_at(searcher, 0).killer, frame_at(searcher, 0).threats = NO_MOVE, 0
    for ply in range(-LOOK_BACK, 0):
        frame_at(searcher, ply).static_eval = NO_SCORE
    frame_at(searcher, 1).cutoffs = 0
    searcher.nodes = searcher.root.depth = searcher.root.current_move = 0


@entry
def evaluate_root(searcher: Searcher) -> int:
    return evaluation_of(searcher, 0)


@entry
def search_root(searcher: Searcher, depth: int, alpha: int, beta: int, first_move: Move) -> int:
    """The best score so far, as `negamax` defines it, even if stopped. The line is empty unless it beat `alpha`."""
    root, node = searcher.root, local(Node)
    open_node(searcher, node, 0, depth, alpha, beta)
    probe_table(searcher, node)
    prepare(searcher, node)
    start_moves(searcher, node, first_move if first_move else node.stored.move)
    while node.alpha < beta and not is_stopped(searcher):
        move = next_move(searcher, 0)
        if move == NO_MOVE:
            break
        index = _index_of(root, move)
        if index >= 0 and not root.skipped[index]:
            node.move_count += 1
            root.current_move, root.current_number = move, node.move_count
            nodes_before = searcher.nodes
            try_move(searcher, node, move, history_of(searcher, 0, move), 0)
            root.nodes[index] += searcher.nodes - nodes_before
    if root.is_whole and not is_stopped(searcher):
        conclude(searcher, node)
    if alpha < node.best_score < beta and abs(node.best_score) >= LONGEST_MATE:
        play_out_mate(searcher)
    return node.best_score


@inline
def _index_of(root: Root, move: Move) -> int:
    for index in range(root.moves.count):
        if root.moves.moves[index] == move:
            return index
    return -1
