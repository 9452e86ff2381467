"""Correction history: learns how far the static evaluation is off in positions that look alike, and corrects it.

Alike means the same pawns, the same pieces of one side, the same minor or major pieces, or the same last two moves.
"""

from lancehead.compiled.board.bitboards import several
from lancehead.compiled.board.draws import FIFTY_MOVES
from lancehead.compiled.board.pieces import BISHOP, BLACK, KING, KNIGHT, PAWN, WHITE, other
from lancehead.compiled.board.position import Position, occupied, straight_sliders
from lancehead.compiled.evaluation.endgames import FEW_PIECES
from lancehead.compiled.evaluation.fortresses import is_fortress
from lancehead.compiled.intrinsics import clamp, popcount, prefetch, scramble
from lancehead.compiled.jit import compiled, inline
from lancehead.compiled.memory import I16, Array
from lancehead.compiled.search.history import add_bonus
from lancehead.compiled.search.state import CORRECTION_SIZE, CORRECTION_TABLES, Searcher, frame_at
from lancehead.compiled.search.values import MAX_EVALUATION

_LIMIT = 1024
_PAWNS, _WHITE_PIECES, _BLACK_PIECES, _MINORS, _MAJORS, _MOVES = range(CORRECTION_TABLES)


@inline
def corrected(searcher: Searcher, ply: int, raw_eval: int) -> int:
    position = frame_at(searcher, ply).position
    if not searcher.params.use_correction or _is_known_ending(position, raw_eval):
        return raw_eval
    return clamp(faded(position, raw_eval) + _mean_error(searcher, ply), -MAX_EVALUATION, MAX_EVALUATION)


@inline
def faded(position: Position, raw_eval: int) -> int:
    """A lead fades as the fifty-move rule nears, which makes the leader seek progress."""
    return raw_eval * (256 - min(position.halfmove_clock, FIFTY_MOVES)) // 256


@inline
def _mean_error(searcher: Searcher, ply: int) -> int:
    """By how much searches have beaten the evaluation in positions like this one."""
    params, side = searcher.params, frame_at(searcher, ply).position.side
    error = params.pawn_correction_weight * _errors(searcher, ply, _PAWNS)[side]
    error += params.piece_correction_weight * _errors(searcher, ply, _WHITE_PIECES)[side]
    error += params.piece_correction_weight * _errors(searcher, ply, _BLACK_PIECES)[side]
    error += params.minor_correction_weight * _errors(searcher, ply, _MINORS)[side]
    error += params.major_correction_weight * _errors(searcher, ply, _MAJORS)[side]
    error += params.move_correction_weight * _errors(searcher, ply, _MOVES)[side]
    return error // _LIMIT


@inline
def _is_known_ending(position: Position, raw_eval: int) -> bool:
    """Then errors seen elsewhere would only blur the way to mate a bare king, or give false hope against a fortress."""
    if not several(position.by_color[WHITE]) or not several(position.by_color[BLACK]):
        return True
    leader = position.side if raw_eval >= 0 else other(position.side)
    return popcount(occupied(position)) <= FEW_PIECES and is_fortress(position, leader)


@inline
def locate_corrections(searcher: Searcher, ply: int) -> None:
    """Must come first at each node. They are fetched while it does other work."""
    for kind in range(CORRECTION_TABLES):
        frame_at(searcher, ply).corrections[kind] = scramble(_correction_key(searcher, ply, kind)) % CORRECTION_SIZE
        prefetch(_errors(searcher, ply, kind))


@compiled
def update_correction_history(searcher: Searcher, ply: int, depth: int, error: int) -> None:
    bonus = clamp(error * depth * searcher.params.correction_rate // 64, -_LIMIT // 4, _LIMIT // 4)
    for kind in range(CORRECTION_TABLES):
        add_bonus(_errors(searcher, ply, kind), frame_at(searcher, ply).position.side, bonus, _LIMIT)


@inline
def _errors(searcher: Searcher, ply: int, kind: int) -> Array[I16]:
    """By the side to move."""
    return searcher.corrections[0].errors[kind][frame_at(searcher, ply).corrections[kind]]


@inline
def _correction_key(searcher: Searcher, ply: int, kind: int) -> int:
    """What positions that are alike in this way have in common."""
    position = frame_at(searcher, ply).position
    if kind == _PAWNS:
        return position.by_type[PAWN]
    if kind == _MINORS:
        return position.by_type[KNIGHT] | position.by_type[BISHOP] | position.by_type[KING]
    if kind == _MAJORS:
        return straight_sliders(position) | position.by_type[KING]
    if kind == _MOVES:
        return frame_at(searcher, ply - 1).piece_to << 16 | frame_at(searcher, ply - 2).piece_to
    return position.by_color[WHITE if kind == _WHITE_PIECES else BLACK] & ~position.by_type[PAWN]
