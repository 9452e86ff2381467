"""Hands out the legal moves, likeliest first. Most nodes end after one, so each stage is generated only when reached.

The order is: the table's move, captures that do not lose material, the killer, quiet moves, losing captures.
"""

from lancehead.compiled.board.bitboards import contains
from lancehead.compiled.board.exchange import EXCHANGE_VALUES, material_gain, wins_at_least
from lancehead.compiled.board.legality import is_legal
from lancehead.compiled.board.movegen import add_noisy_moves, add_quiet_moves
from lancehead.compiled.board.moves import NO_MOVE, PROMOTION, Move, is_noisy, origin_of, promoted_type, target_of
from lancehead.compiled.board.pieces import QUEEN, type_of
from lancehead.compiled.board.position import find_checking_squares, find_dangerous_squares
from lancehead.compiled.jit import compiled, inline
from lancehead.compiled.search.history import noisy_history, prefetch_quiet_history, quiet_history
from lancehead.compiled.search.selection import index_of_best
from lancehead.compiled.search.state import (
    Frame,
    Picker,
    Searcher,
    find_threats,
    frame_at,
    gives_direct_check,
    prefetch_entry_after,
)

TABLE_MOVE, LIST_NOISY, GOOD_NOISY, KILLER, LIST_QUIET, QUIET, LATE_CHECKS, BAD_NOISY = range(8)


@inline
def start_picking(searcher: Searcher, ply: int, table_move: Move, noisy_only: bool = False) -> None:
    """With `noisy_only`, losing captures come in their turn: the caller has quicker tests to rule them out first."""
    frame = frame_at(searcher, ply)
    find_checking_squares(frame.position, frame.checking_squares)
    if not noisy_only:  # the history of quiet moves depends on them
        find_threats(frame)
    picker = frame.picker
    picker.stage, picker.noisy_only = TABLE_MOVE, noisy_only
    picker.table_move = table_move if is_noisy(table_move) or not noisy_only else NO_MOVE
    picker.killer = frame.killer if searcher.params.use_killers else NO_MOVE
    picker.found.count = picker.cursor = picker.bad_count = 0


@inline
def skip_quiet_moves(picker: Picker) -> None:
    """But for any checks that are listed. Call it only after a quiet move, when the good captures are over."""
    if KILLER <= picker.stage <= QUIET:
        picker.stage = LATE_CHECKS


@inline
def next_move(searcher: Searcher, ply: int) -> Move:
    """NO_MOVE when there are no more."""
    frame = frame_at(searcher, ply)
    position, picker = frame.position, frame.picker

    if picker.stage == TABLE_MOVE:
        picker.stage = LIST_NOISY
        if picker.table_move:
            prefetch_entry_after(searcher, ply, picker.table_move)
            if is_legal(position, picker.table_move):
                return picker.table_move

    if picker.stage == LIST_NOISY:
        picker.stage = GOOD_NOISY
        _list_noisy_moves(searcher, ply)

    if picker.stage == GOOD_NOISY:
        while picker.cursor < picker.found.count:
            move = _bring_best_forward(picker)
            picker.cursor += 1
            if move != picker.table_move:
                if _is_good_capture(searcher, ply, move):
                    return move
                picker.found.moves[picker.bad_count] = move
                picker.bad_count += 1
        if picker.noisy_only:
            return NO_MOVE
        picker.stage = KILLER

    if picker.stage == KILLER:
        picker.stage = LIST_QUIET
        if picker.killer and picker.killer != picker.table_move and is_legal(position, picker.killer):
            prefetch_entry_after(searcher, ply, picker.killer)
            return picker.killer

    if picker.stage == LIST_QUIET:
        picker.stage = QUIET
        _list_quiet_moves(searcher, ply)
        _line_up_quiet_move(searcher, ply)

    if picker.stage == QUIET:
        while picker.cursor < picker.found.count:
            move = picker.found.moves[picker.cursor]
            picker.cursor += 1
            _line_up_quiet_move(searcher, ply)
            if move != picker.table_move and move != picker.killer:
                return move
        picker.stage = LATE_CHECKS

    if picker.stage == LATE_CHECKS:
        while picker.cursor < picker.found.count:
            move = picker.found.moves[picker.cursor]
            picker.cursor += 1
            if gives_direct_check(frame, move) and move != picker.table_move and move != picker.killer:
                return move
        picker.stage, picker.cursor = BAD_NOISY, 0

    if picker.cursor < picker.bad_count:
        picker.cursor += 1
        return picker.found.moves[picker.cursor - 1]
    return NO_MOVE


@compiled
def _list_noisy_moves(searcher: Searcher, ply: int) -> None:
    position, picker = frame_at(searcher, ply).position, frame_at(searcher, ply).picker
    add_noisy_moves(position, picker.found)
    for index in range(picker.found.count):
        move = picker.found.moves[index]
        for_victim = searcher.params.capture_ordering_weight * material_gain(position, move)
        picker.scores[index] = for_victim + noisy_history(searcher, ply, move) // 2


@compiled
def _list_quiet_moves(searcher: Searcher, ply: int) -> None:
    params, frame, picker = searcher.params, frame_at(searcher, ply), frame_at(searcher, ply).picker
    prefetch_quiet_history(searcher, ply)
    add_quiet_moves(frame.position, picker.found)
    find_dangerous_squares(frame.position, picker.dangerous_squares)
    for index in range(picker.cursor, picker.found.count):
        move = picker.found.moves[index]
        for_check = params.check_ordering_bonus * gives_direct_check(frame, move)
        for_safety = params.danger_ordering_weight * _value_rescued(frame, move)
        picker.scores[index] = quiet_history(searcher, ply, move) + for_check + for_safety


@inline
def _value_rescued(frame: Frame, move: Move) -> int:
    """The piece's value if it escapes the attack of a cheaper piece, and minus that if it walks into one."""
    piece_type = type_of(frame.position.piece_on[origin_of(move)])
    dangerous = frame.picker.dangerous_squares[piece_type]
    return EXCHANGE_VALUES[piece_type] * (contains(dangerous, origin_of(move)) - contains(dangerous, target_of(move)))


@inline
def _is_good_capture(searcher: Searcher, ply: int, move: Move) -> bool:
    """A capture that has worked before may lose a little."""
    if move & PROMOTION and promoted_type(move) != QUEEN:
        return False
    frame = frame_at(searcher, ply)
    if frame.picker.noisy_only:
        return True
    prefetch_entry_after(searcher, ply, move)
    allowance = searcher.params.good_capture_allowance + noisy_history(searcher, ply, move) // 64
    return wins_at_least(frame.position, move, -allowance)


@inline
def _line_up_quiet_move(searcher: Searcher, ply: int) -> None:
    """Quiet moves are seldom tried alone, so each is chosen a turn early, and its table entry has time to arrive."""
    picker = frame_at(searcher, ply).picker
    if picker.cursor < picker.found.count:
        prefetch_entry_after(searcher, ply, _bring_best_forward(picker))


@inline
def _bring_best_forward(picker: Picker) -> Move:
    """One step of a selection sort."""
    assert picker.bad_count <= picker.cursor < picker.found.count
    first, index = picker.cursor, index_of_best(picker.scores, picker.cursor, picker.found.count)
    move = picker.found.moves[index]
    picker.found.moves[index], picker.scores[index] = picker.found.moves[first], picker.scores[first]
    picker.found.moves[first] = move
    return move
