"""Learns how far the static evaluation is off in positions that look alike, and corrects it.

Alike means the same pawns, the same pieces of one side, or the same last two moves.
"""

from lancehead.compiled.board.bitboards import several
from lancehead.compiled.board.draws import FIFTY_MOVES
from lancehead.compiled.board.pieces import BLACK, WHITE
from lancehead.compiled.intrinsics import clamp, prefetch
from lancehead.compiled.jit import compiled, inline
from lancehead.compiled.search.history import nudge
from lancehead.compiled.search.state import CORRECTION_SIZE, Searcher, frame_at
from lancehead.compiled.search.values import MAX_EVALUATION

_LIMIT = 1024


@inline
def corrected(searcher: Searcher, ply: int, raw_eval: int) -> int:
    histories, params, position = searcher.histories, searcher.params, frame_at(searcher, ply).position
    if not params.use_correction or not several(position.by_color[WHITE]) or not several(position.by_color[BLACK]):
        return raw_eval  # against a bare king, corrections would only blur the way to the mate
    error = params.pawn_correction_weight * histories.pawn_correction[_slot(position.pawn_key)][position.side]
    error += params.move_correction_weight * histories.move_correction[_last_moves_slot(searcher, ply)][0]
    for color in (WHITE, BLACK):
        by_side = histories.piece_correction[color][_slot(position.piece_keys[color])]
        error += params.piece_correction_weight * by_side[position.side]
    # A lead fades as the fifty-move rule nears, which makes the leader seek progress.
    faded = raw_eval * (256 - min(position.halfmove_clock, FIFTY_MOVES)) // 256
    return clamp(faded + error // _LIMIT, -MAX_EVALUATION, MAX_EVALUATION)


@inline
def prefetch_corrections(searcher: Searcher, ply: int) -> None:
    histories, position = searcher.histories, frame_at(searcher, ply).position
    prefetch(histories.pawn_correction[_slot(position.pawn_key)])
    prefetch(histories.move_correction[_last_moves_slot(searcher, ply)])
    for color in (WHITE, BLACK):
        prefetch(histories.piece_correction[color][_slot(position.piece_keys[color])])


@compiled
def learn_correction(searcher: Searcher, ply: int, depth: int, error: int) -> None:
    histories, position = searcher.histories, frame_at(searcher, ply).position
    bonus = clamp(error * depth * searcher.params.correction_rate // 64, -_LIMIT // 4, _LIMIT // 4)
    nudge(histories.pawn_correction[_slot(position.pawn_key)], position.side, bonus, _LIMIT)
    nudge(histories.move_correction[_last_moves_slot(searcher, ply)], 0, bonus, _LIMIT)
    for color in (WHITE, BLACK):
        nudge(histories.piece_correction[color][_slot(position.piece_keys[color])], position.side, bonus, _LIMIT)


@inline
def _slot(key: int) -> int:
    return key % CORRECTION_SIZE


@inline
def _last_moves_slot(searcher: Searcher, ply: int) -> int:
    return _slot(frame_at(searcher, ply - 1).arrival + 1237 * frame_at(searcher, ply - 2).arrival)
