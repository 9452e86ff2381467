"""Everything that one search thread remembers, and the step from a position to the next."""

from lancehead.compiled.board.bitboards import Bitboard, contains
from lancehead.compiled.board.draws import FIFTY_MOVES
from lancehead.compiled.board.make import likely_key_after, pass_turn, play
from lancehead.compiled.board.movegen import MoveList
from lancehead.compiled.board.moves import MAX_MOVES, NO_MOVE, Move, origin_of, target_of
from lancehead.compiled.board.pieces import PIECE_TYPES, PIECES, type_of
from lancehead.compiled.board.position import Position, threatened_squares
from lancehead.compiled.board.zobrist import BLACK_TO_MOVE_KEY
from lancehead.compiled.evaluation.evaluate import Evaluator
from lancehead.compiled.intrinsics import prefetch
from lancehead.compiled.jit import inline
from lancehead.compiled.memory import I16, I32, U16, Array, Pointer, Struct, sized
from lancehead.compiled.network.accumulators import Accumulators
from lancehead.compiled.network.layers import Network
from lancehead.compiled.search.params import Params
from lancehead.compiled.search.sampling import Samples
from lancehead.compiled.search.selection import LANES
from lancehead.compiled.search.transposition import Table, bucket_of
from lancehead.compiled.search.values import MAX_PLY
from lancehead.compiled.tablebase.probe import Tablebases

PIECE_TARGETS = PIECES * 64  # a piece and the square that it lands on; 0 stands for no move
CORRECTION_TABLES, CORRECTION_SIZE = 6, 1 << 14
MAX_LINE = MAX_PLY + 64  # the built-in tables continue a line to the mate
MAX_TRIED = 32
LOOK_BACK = 4  # frames before the root, so that a node can look that far back without a test
FIRST_ITERATION_NODES = 2000  # searched even when told to stop, so that there is a sensible move to play


class Picker(Struct):
    """See `picker`."""

    stage: int
    table_move: Move
    killer: Move
    noisy_only: bool
    cursor: int
    bad_count: int  # losing captures wait at the front of the list, where moves have been used up
    dangerous_squares: Array[Bitboard] = sized(PIECE_TYPES)
    found: MoveList
    scores: Array[I32] = sized(MAX_MOVES + LANES)


class Frame(Struct):
    """One ply of the line being searched. It fills whole cache lines."""

    position: Position
    move: Move  # the move being searched from here
    piece_to: int
    reduction: int
    double_extensions: int  # on the way here
    static_eval: int
    corrections: Array[U16] = sized(CORRECTION_TABLES)  # this position's place in each table
    was_pv: bool  # with the evaluation, kept for a singular search of the same position
    threats: Bitboard  # 0 until `find_threats`
    checking_squares: Array[Bitboard] = sized(PIECE_TYPES)
    killer: Move  # the last quiet move that was best at this ply
    cutoffs: int
    pv_length: int
    tried_count: int
    tried: Array[U16] = sized(MAX_TRIED)
    picker: Picker
    pv: Array[U16] = sized(MAX_LINE)


class Histories(Struct):
    """See `history`."""

    quiet: Array[Array[Array[I16]]] = sized(2, 4, 64 * 64)  # side, threats on origin and target, move
    noisy: Array[Array[I16]] = sized(PIECE_TARGETS, PIECE_TYPES)
    continuation: Array[Array[I16]] = sized(PIECE_TARGETS, PIECE_TARGETS)


class Corrections(Struct):
    """See `correction`."""

    errors: Array[Array[Array[I16]]] = sized(CORRECTION_TABLES, CORRECTION_SIZE, 2)


class Root(Struct):
    """What Python asks of `search_root`, and what it reads back."""

    depth: int
    moves: MoveList
    skipped: Array[bool] = sized(MAX_MOVES)  # earlier lines of a MultiPV search
    is_whole: bool  # no legal move is missing or skipped, so the result holds for the position itself
    nodes: Array[int] = sized(MAX_MOVES)
    current_move: Move
    current_number: int


class Searcher(Struct):
    histories: Histories  # these two come first, to begin on cache lines
    frames: Array[Frame] = sized(LOOK_BACK + MAX_PLY + 2)
    evaluator: Evaluator
    network: Network
    accumulators: Pointer[Accumulators]  # only while there is a network
    is_sampling: bool
    samples: Pointer[Samples]
    nodes: int
    node_limit: int  # Python stops the search by lowering this
    selective_depth: int
    first_ply_to_pass: int  # 0 unless a null move is being verified
    params: Params
    table: Table
    corrections: Pointer[Corrections]  # like the table, shared by all threads
    tablebases: Tablebases
    syzygy_pieces: int
    syzygy_depth: int
    syzygy_fifty_moves: bool
    tablebase_hits: int
    keys: Array[int] = sized(FIFTY_MOVES + MAX_PLY + 1)  # the game's last positions, then the root's and the line's
    root: Root


@inline
def frame_at(searcher: Searcher, ply: int) -> Frame:
    return searcher.frames[LOOK_BACK + ply]


@inline
def is_stopped(searcher: Searcher) -> bool:
    """Once true it stays true, and every score still on its way up is meaningless."""
    if searcher.nodes < searcher.node_limit:
        return False
    return searcher.root.depth > 1 or searcher.nodes >= FIRST_ITERATION_NODES


@inline
def piece_to_of(position: Position, move: Move) -> int:
    return 64 * position.piece_on[origin_of(move)] + target_of(move)


@inline
def find_threats(frame: Frame) -> Bitboard:
    if not frame.threats:
        frame.threats = threatened_squares(frame.position)
    return frame.threats


@inline
def gives_direct_check(frame: Frame, move: Move) -> bool:
    return contains(frame.checking_squares[type_of(frame.position.piece_on[origin_of(move)])], target_of(move))


@inline
def prefetch_entry_after(searcher: Searcher, ply: int, move: Move) -> None:
    """Start fetching the table's entry for after `move`. That takes as long as dozens of instructions."""
    prefetch(bucket_of(searcher.table, likely_key_after(frame_at(searcher, ply).position, move)))


@inline
def descend(searcher: Searcher, ply: int, move: Move) -> None:
    """Put the position after `move` in the next frame. This is the one place that counts a node."""
    frame, child = frame_at(searcher, ply), frame_at(searcher, ply + 1)
    frame.move, frame.reduction = move, 0
    child.double_extensions, child.threats = frame.double_extensions, 0
    searcher.nodes += 1
    searcher.keys[FIFTY_MOVES + ply] = frame.position.key
    if move == NO_MOVE:
        frame.piece_to = 0
        prefetch(bucket_of(searcher.table, frame.position.key ^ BLACK_TO_MOVE_KEY))
        pass_turn(frame.position, child.position)
    else:
        frame.piece_to = piece_to_of(frame.position, move)
        play(frame.position, move, child.position)


@inline
def update_pv(searcher: Searcher, ply: int, move: Move) -> None:
    """This node's principal variation is now `move` and then the child's."""
    frame, child = frame_at(searcher, ply), frame_at(searcher, ply + 1)
    frame.pv[0], frame.pv_length = move, child.pv_length + 1
    for index in range(child.pv_length):
        frame.pv[index + 1] = child.pv[index]
