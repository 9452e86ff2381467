"""The transposition table: what earlier searches learned about positions, shared by all threads without locks.

Two threads may tear an entry, and two positions may share one. That is rare and harmless: the score is only a
little wrong, and a move from here is always checked for legality before it is played.
"""

from lancehead.compiled.board.moves import Move
from lancehead.compiled.board.position import Position
from lancehead.compiled.intrinsics import multiply_high
from lancehead.compiled.jit import entry, inline
from lancehead.compiled.memory import I16, U8, U16, U32, Array, Pointer, Struct, sized
from lancehead.compiled.search.values import DECISIVE, INFINITE, MAX_DEPTH, MAX_EVALUATION, NO_SCORE

NO_BOUND, UPPER, LOWER, EXACT = 0, 1, 2, 3
GENERATIONS = 32
BUCKET_SIZE = 5
_WAS_PV, _GENERATION_SHIFT = 4, 3
_PLIES_PER_GENERATION = 4  # how much depth an entry is reckoned to lose with each search that passes
_CHECK_BITS = 0xFFFFFFFF
_PLIES_PER_KEY = 8


class Slot(Struct):
    check: U32  # the low half of the key; the high half chose the bucket
    move: U16
    score: I16
    evaluation: I16
    depth: U8  # plus one, so that 0 means empty
    flags: U8  # bound, was-PV and generation


class Bucket(Struct):
    """One cache line, so a probe waits for memory only once."""

    slots: Array[Slot] = sized(BUCKET_SIZE)
    padding: U32


class Table(Struct):
    buckets: Pointer[Bucket]
    size: int
    generation: int


class Stored(Struct):
    """A private copy of an entry, which no other thread can change."""

    move: Move
    score: int
    evaluation: int
    depth: int
    bound: int
    was_pv: bool


@inline
def table_key(position: Position) -> int:
    """A lead fades with the fifty-move clock, so a score found early on it must not be used much later.

    Only the low bits change, so that the bucket can be fetched from the position's key alone.
    """
    return position.key ^ max(position.halfmove_clock // _PLIES_PER_KEY - 1, 0)


@inline
def bucket_of(table: Table, key: int) -> Bucket:
    return table.buckets[multiply_high(key, table.size)]


@inline
def probe(table: Table, key: int, ply: int, stored: Stored) -> None:
    """Fill in a zeroed `stored`. Without an entry it has no move, no bound, and NO_SCORE for an evaluation."""
    assert not stored.move and stored.bound == NO_BOUND
    stored.evaluation = NO_SCORE
    bucket = bucket_of(table, key)
    index = _find(bucket, key)
    if index >= 0:
        slot = bucket.slots[index]
        stored.move, stored.evaluation, stored.depth = slot.move, slot.evaluation, slot.depth - 1
        stored.score = _rebased(slot.score, -ply)
        stored.bound, stored.was_pv = slot.flags & EXACT, slot.flags & _WAS_PV != 0


@inline
def store(
    table: Table, key: int, ply: int, move: Move, score: int, evaluation: int, depth: int, bound: int, was_pv: bool
) -> None:
    assert -INFINITE < score < INFINITE and 0 <= depth <= MAX_DEPTH and 0 <= table.generation < GENERATIONS
    assert evaluation == NO_SCORE or abs(evaluation) <= MAX_EVALUATION
    bucket = bucket_of(table, key)
    index = _find(bucket, key)
    slot = bucket.slots[index if index >= 0 else _least_valuable(table, bucket)]
    if move or index < 0:
        slot.move = move
    if index < 0 or bound == EXACT or depth + 4 + 2 * was_pv >= slot.depth or _age(table, slot):
        slot.check, slot.score, slot.evaluation, slot.depth = key, _rebased(score, ply), evaluation, depth + 1
        slot.flags = bound | _WAS_PV * was_pv | table.generation << _GENERATION_SHIFT


@inline
def proves(stored: Stored, threshold: int) -> bool:
    """Whether the entry tells on which side of `threshold` the true score lies."""
    return stored.bound & (LOWER if stored.score >= threshold else UPPER) != 0


@entry
def permille_full(table: Table) -> int:
    """Of a sample of the slots, those written during this search."""
    used = 0
    for bucket in range(1000 // BUCKET_SIZE):
        for index in range(BUCKET_SIZE):
            slot = table.buckets[bucket].slots[index]
            used += slot.depth != 0 and _age(table, slot) == 0
    return used


@inline
def _find(bucket: Bucket, key: int) -> int:
    found = -1
    for index in range(BUCKET_SIZE):
        found = index if bucket.slots[index].check == key & _CHECK_BITS else found
    return found


@inline
def _least_valuable(table: Table, bucket: Bucket) -> int:
    least = 1 << 20
    for index in range(BUCKET_SIZE):
        slot = bucket.slots[index]
        least = min(least, (slot.depth - _PLIES_PER_GENERATION * _age(table, slot)) << 3 | index)
    return least & 7


@inline
def _age(table: Table, slot: Slot) -> int:
    return (table.generation - (slot.flags >> _GENERATION_SHIFT)) % GENERATIONS


@inline
def _rebased(score: int, plies: int) -> int:
    """The search counts a mate from the root, but an entry must count it from its own position."""
    return score + plies if score >= DECISIVE else score - plies if score <= -DECISIVE else score
