"""Counts move sequences, to prove the move generator right and to time it."""

from lancehead.compiled.board.make import play
from lancehead.compiled.board.movegen import MoveList, count_legal_moves, list_legal_moves
from lancehead.compiled.board.position import Position
from lancehead.compiled.intrinsics import multiply_high
from lancehead.compiled.jit import entry
from lancehead.compiled.memory import Array, Pointer, Struct, sized

MAX_PERFT_DEPTH = 20
_DEPTH_KEY = 0x2545F4914F6CDD1D  # any odd number with well-mixed bits


class PerftEntry(Struct):
    lock: int  # key XOR count, so that an entry torn between two threads matches no key
    count: int


class PerftLevel(Struct):
    position: Position
    legal: MoveList


class PerftState(Struct):
    """One for each thread. The table is optional, and may be shared."""

    levels: Array[PerftLevel] = sized(MAX_PERFT_DEPTH + 1)
    table: Pointer[PerftEntry]
    table_size: int
    stopped: bool


@entry
def perft(state: PerftState, depth: int) -> int:
    """The sequences of `depth` moves from `levels[depth]`. The last move of each is counted but not made."""
    level = state.levels[depth]
    if depth == 0:
        return 1
    if depth == 1:
        return count_legal_moves(level.position)

    key = level.position.key ^ depth * _DEPTH_KEY
    slot = multiply_high(key, state.table_size)
    if state.table_size:
        count = state.table[slot].count
        if state.table[slot].lock ^ count == key:
            return count

    count = 0
    list_legal_moves(level.position, level.legal)
    for index in range(level.legal.count):
        play(level.position, level.legal.moves[index], state.levels[depth - 1].position)
        count += perft(state, depth - 1)
        if state.stopped:
            return 0
    if state.table_size:
        state.table[slot].lock, state.table[slot].count = key ^ count, count
    return count
