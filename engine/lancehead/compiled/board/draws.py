"""The rules that draw a game, apart from stalemate."""

from lancehead.compiled.board.dead_positions import is_dead
from lancehead.compiled.board.legality import is_legal
from lancehead.compiled.board.make import likely_key_after
from lancehead.compiled.board.movegen import MoveList, list_legal_moves
from lancehead.compiled.board.moves import QUIET, make_move
from lancehead.compiled.board.position import Position, occupied
from lancehead.compiled.intrinsics import local, lowest_bit, popcount
from lancehead.compiled.jit import compiled, entry, inline
from lancehead.compiled.memory import Array

FIFTY_MOVES = 100  # in plies


@entry
def is_draw(position: Position, keys: Array[int], index: int, ply: int) -> bool:
    """`keys[:index]` are the positions that led here, and the last `ply` of them lie in the search, root included."""
    if position.halfmove_clock >= FIFTY_MOVES:
        return not _is_checkmate(position)
    return is_dead(position) or _is_repetition(position, keys, index, ply)


@inline
def can_step_back_to(position: Position, earlier: Position) -> bool:
    """Whether one move restores `earlier`."""
    changed = occupied(position) ^ occupied(earlier)
    origins, targets = changed & occupied(position), changed & occupied(earlier)
    if popcount(changed) != 2 or not origins or not targets:
        return False
    move = make_move(lowest_bit(origins), lowest_bit(targets), QUIET)
    return likely_key_after(position, move) == earlier.key and is_legal(position, move)


@inline
def _is_repetition(position: Position, keys: Array[int], index: int, ply: int) -> bool:
    """What could be repeated once inside the search can be repeated again; what the game repeated once need not be."""
    seen_before = False
    for back in range(4, position.reversible_plies + 1, 2):
        if keys[index - back] == position.key:
            if back < ply or seen_before:
                return True
            seen_before = True
    return False


@compiled
def _is_checkmate(position: Position) -> bool:
    if not position.checkers:
        return False
    evasions = local(MoveList)
    list_legal_moves(position, evasions)
    return evasions.count == 0
