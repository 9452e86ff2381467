"""Learns, as the search goes, which moves tend to be good. This orders moves, and guides pruning and reductions."""

from lancehead.compiled.board.bitboards import contains
from lancehead.compiled.board.moves import NO_MOVE, Move, is_noisy, origin_of, target_of
from lancehead.compiled.board.pieces import KING, PAWN, make_piece
from lancehead.compiled.board.position import captured_type
from lancehead.compiled.intrinsics import clamp, prefetch, starting_at
from lancehead.compiled.jit import compiled, inline
from lancehead.compiled.memory import I16, Array
from lancehead.compiled.search.state import MAX_TRIED, Frame, Searcher, frame_at, piece_to_of
from lancehead.compiled.search.values import NO_SCORE

HISTORY_LIMIT = 1 << 14
_CONTINUATION_PLIES = (1, 2, 4)  # a move is judged as the answer to the opponent's last, and the sequel to our last two
_WHOLE = 64


@inline
def add_bonus(values: Array[I16], index: int, bonus: int, limit: int) -> None:
    """With gravity: the nearer the limit, the less a value moves that way. Old evidence fades, and none overflows."""
    values[index] += bonus - values[index] * abs(bonus) // limit
    assert abs(bonus) <= limit and abs(values[index]) <= limit


@inline
def quiet_history(searcher: Searcher, ply: int, move: Move) -> int:
    frame = frame_at(searcher, ply)
    history = _butterfly_history(searcher, frame, move)[_from_to(move)]
    for back in _CONTINUATION_PLIES:
        history += _continuation_history(searcher, ply - back)[piece_to_of(frame.position, move)]
    return history


@inline
def prefetch_quiet_history(searcher: Searcher, ply: int) -> None:
    """For the side to move. It arrives while the moves are being listed."""
    side = frame_at(searcher, ply).position.side
    for back in _CONTINUATION_PLIES:
        row = _continuation_history(searcher, ply - back)
        for piece_type in range(PAWN, KING + 1):
            for half in (0, 32):
                prefetch(starting_at(row, 64 * make_piece(side, piece_type) + half))


@inline
def noisy_history(searcher: Searcher, ply: int, move: Move) -> int:
    position = frame_at(searcher, ply).position
    return searcher.histories.noisy[piece_to_of(position, move)][captured_type(position, move)]


@inline
def history_of(searcher: Searcher, ply: int, move: Move) -> int:
    return noisy_history(searcher, ply, move) if is_noisy(move) else quiet_history(searcher, ply, move)


@inline
def note_failure(frame: Frame, move: Move) -> None:
    if frame.tried_count < MAX_TRIED:
        frame.tried[frame.tried_count] = move
        frame.tried_count += 1


@compiled
def update_histories(searcher: Searcher, ply: int, depth: int, move: Move) -> None:
    """Reward the move, and penalise those that were tried before it in vain: the later, the less was expected."""
    frame, bonus = frame_at(searcher, ply), _bonus(searcher, depth, _WHOLE)
    penalty = _bonus(searcher, depth, searcher.params.history_penalty_share)
    if not is_noisy(move):
        frame.killer = move
    _reward(searcher, ply, move, bonus)
    for index in range(frame.tried_count):
        if is_noisy(frame.tried[index]) or not is_noisy(move):  # a good capture says nothing against quiet moves
            _reward(searcher, ply, frame.tried[index], -penalty)
            penalty -= penalty * searcher.params.history_penalty_decay // _WHOLE


@inline
def update_continuation_history(searcher: Searcher, ply: int, depth: int, move: Move, share: int) -> None:
    """A quiet move did well in the table or when searched again. A negative `share` says that it did badly."""
    if move != NO_MOVE and not is_noisy(move):
        piece_to = piece_to_of(frame_at(searcher, ply).position, move)
        _reward_continuations(searcher, ply, piece_to, _bonus(searcher, depth, share))


@inline
def reward_previous_move(searcher: Searcher, ply: int, depth: int) -> None:
    """Against expectation we have no answer, so the opponent's last move was a good one."""
    move = frame_at(searcher, ply - 1).move
    if move != NO_MOVE:
        _reward(searcher, ply - 1, move, _bonus(searcher, depth, searcher.params.history_fail_low_share))


@inline
def update_history_by_evaluation(searcher: Searcher, ply: int) -> None:
    """A quiet move that raised the static evaluation is worth trying earlier."""
    frame, parent = frame_at(searcher, ply), frame_at(searcher, ply - 1)
    if parent.move != NO_MOVE and not is_noisy(parent.move) and parent.static_eval != NO_SCORE:
        gain = searcher.params.history_evaluation_offset - frame.static_eval - parent.static_eval
        bonus = clamp(searcher.params.history_per_evaluation_gain * gain, -1000, 1000)
        history = _butterfly_history(searcher, parent, parent.move)
        add_bonus(history, _from_to(parent.move), bonus, HISTORY_LIMIT)


@inline
def _bonus(searcher: Searcher, depth: int, share: int) -> int:
    params = searcher.params
    whole = clamp(params.history_bonus_per_depth * depth - params.history_bonus_offset, 0, params.history_bonus_limit)
    return whole * share // _WHOLE


@inline
def _reward(searcher: Searcher, ply: int, move: Move, bonus: int) -> None:
    frame = frame_at(searcher, ply)
    piece_to = piece_to_of(frame.position, move)
    if is_noisy(move):
        add_bonus(searcher.histories.noisy[piece_to], captured_type(frame.position, move), bonus, HISTORY_LIMIT)
        return
    add_bonus(_butterfly_history(searcher, frame, move), _from_to(move), bonus, HISTORY_LIMIT)
    _reward_continuations(searcher, ply, piece_to, bonus)


@inline
def _reward_continuations(searcher: Searcher, ply: int, piece_to: int, bonus: int) -> None:
    for back in _CONTINUATION_PLIES:
        if frame_at(searcher, ply - back).move != NO_MOVE:
            add_bonus(_continuation_history(searcher, ply - back), piece_to, bonus, HISTORY_LIMIT)


@inline
def _butterfly_history(searcher: Searcher, frame: Frame, move: Move) -> Array[I16]:
    """Fleeing an attack and walking into one are different moves, even between the same squares."""
    threats = 2 * contains(frame.threats, origin_of(move)) + contains(frame.threats, target_of(move))
    return searcher.histories.quiet[frame.position.side][threats]


@inline
def _from_to(move: Move) -> int:
    """By origin first, so that the moves of one piece lie together in memory."""
    return 64 * origin_of(move) + target_of(move)


@inline
def _continuation_history(searcher: Searcher, ply: int) -> Array[I16]:
    return searcher.histories.continuation[frame_at(searcher, ply).piece_to]
