"""Tablebase results as search scores."""

from lancehead.compiled.board.draws import FIFTY_MOVES
from lancehead.compiled.board.make import play
from lancehead.compiled.board.movegen import MoveList, add_noisy_moves, list_legal_moves
from lancehead.compiled.board.position import Position, occupied
from lancehead.compiled.intrinsics import copy, local, popcount
from lancehead.compiled.jit import compiled, inline
from lancehead.compiled.search.state import MAX_LINE, Searcher, frame_at
from lancehead.compiled.search.values import DRAW, NO_SCORE, TABLEBASE_WIN, mate_in, mated_in
from lancehead.compiled.tablebase.probe import CURSED_WIN, UNKNOWN, probe_mate, probe_wdl


@inline
def built_in_score(searcher: Searcher, position: Position, ply: int) -> int:
    """The exact score from the built-in tables, or NO_SCORE."""
    if popcount(occupied(position)) > searcher.tablebases.built_in.most_pieces or position.castling_rooks:
        return NO_SCORE
    result = probe_mate(searcher.tablebases, position)
    plies = abs(result) - 1
    if result == UNKNOWN or position.halfmove_clock + plies > FIFTY_MOVES:
        return NO_SCORE
    searcher.tablebase_hits += 1
    if result == 0:
        return DRAW + (ply == 1 and _offers_material(position))
    return mate_in(ply + plies) if result > 0 else mated_in(ply + plies)


@compiled
def _offers_material(position: Position) -> bool:
    """Among drawing moves, the root should prefer one that gives no piece away: the opponent may still go wrong."""
    noisy = local(MoveList)
    add_noisy_moves(position, noisy)
    return noisy.count > 0 and popcount(occupied(position)) > 3


@compiled
def play_out_mate(searcher: Searcher) -> None:
    """The search stops where the built-in tables take over. Continue the root's line from them, to the mate."""
    frame, here, after, legal = frame_at(searcher, 0), local(Position), local(Position), local(MoveList)
    copy(frame.position, here)
    for index in range(frame.pv_length):
        play(here, frame.pv[index], after)
        copy(after, here)
    result = probe_mate(searcher.tablebases, here)
    while result != UNKNOWN and result != 0 and result != -1 and frame.pv_length < MAX_LINE:
        result = 1 - result if result > 0 else -result - 1  # one ply nearer, seen from the other side
        list_legal_moves(here, legal)
        for index in range(legal.count):
            play(here, legal.moves[index], after)
            if probe_mate(searcher.tablebases, after) == result:
                frame.pv[frame.pv_length] = legal.moves[index]
                frame.pv_length += 1
                break
        copy(after, here)


@inline
def syzygy_score(searcher: Searcher, position: Position, ply: int, depth: int) -> int:
    """A win, draw or loss, or NO_SCORE. The tables assume that a capture or pawn move has just been made."""
    spare_pieces = searcher.syzygy_pieces - popcount(occupied(position))
    if spare_pieces < 0 or position.halfmove_clock or position.castling_rooks:
        return NO_SCORE
    if spare_pieces == 0 and depth < searcher.syzygy_depth:  # the largest tables are the likeliest to need the disk
        return NO_SCORE
    result = probe_wdl(searcher.tablebases, position)
    if result == UNKNOWN:
        return NO_SCORE
    searcher.tablebase_hits += 1
    if abs(result) <= (CURSED_WIN if searcher.syzygy_fifty_moves else 0):
        return DRAW + result  # a win that the rule spoils is still worth trying
    return TABLEBASE_WIN - ply if result > 0 else ply - TABLEBASE_WIN
