"""What the table keeps and what it replaces. It runs as plain Python, with one bucket, so that all keys collide."""

import pytest

from lancehead.compiled.board.moves import NO_MOVE
from lancehead.compiled.memory import new_array
from lancehead.compiled.search.transposition import (
    BUCKET_SIZE,
    EXACT,
    GENERATIONS,
    LOWER,
    NO_BOUND,
    UPPER,
    Bucket,
    Stored,
    Table,
    probe,
    store,
)
from lancehead.compiled.search.values import NO_SCORE, mate_in, mated_in

KEY = -0x123456789ABCDEF


@pytest.fixture
def table():
    return Table(new_array(Bucket, 1), 1)


def put(table, key, depth, move=1, score=0, bound=LOWER, ply=0):
    store(table, key, ply, move, score, 0, depth, bound, False)


def get(table, key, ply=0):
    probe(table, key, ply, stored := Stored())
    return stored


def kept(table, keys):
    return [key for key in keys if get(table, key).bound != NO_BOUND]


def test_an_entry_comes_back_whole_and_only_for_its_key(table):
    store(table, KEY, 0, 0xFFFF, -123, -45, 0, UPPER, True)
    assert bytes(get(table, KEY)) == bytes(Stored(0xFFFF, -123, -45, 0, UPPER, True))
    assert bytes(get(table, KEY + 1)) == bytes(Stored(evaluation=NO_SCORE))


@pytest.mark.parametrize("mate", [mate_in, mated_in])
def test_a_mate_keeps_its_distance_from_the_position_at_any_ply(table, mate):
    put(table, KEY, depth=5, score=mate(6 + 3), ply=6)
    assert get(table, KEY, ply=2).score == mate(2 + 3)


@pytest.mark.parametrize("shallowest", range(1, BUCKET_SIZE + 1))
def test_a_full_bucket_gives_up_its_shallowest_entry(table, shallowest):
    keys = range(1, BUCKET_SIZE + 1)
    for key in keys:
        put(table, key, depth=3 if key == shallowest else 4)
    assert kept(table, keys) == list(keys)
    put(table, KEY, depth=0)
    assert kept(table, [*keys, KEY]) == [key for key in [*keys, KEY] if key != shallowest]


@pytest.mark.parametrize("generation", [0, GENERATIONS - 1])
@pytest.mark.parametrize(("searches_later", "survives"), [(1, True), (5, False)])
def test_a_deep_entry_yields_to_shallow_ones_as_it_ages(table, generation, searches_later, survives):
    table.generation = generation
    put(table, KEY, depth=12)
    table.generation = (generation + searches_later) % GENERATIONS
    for key in range(1, BUCKET_SIZE + 1):
        put(table, key, depth=2)
    assert kept(table, [KEY]) == [KEY] * survives


@pytest.mark.parametrize(
    ("depth", "bound", "searches_later", "replaces"),
    [(21, LOWER, 0, True), (19, LOWER, 0, True), (5, LOWER, 0, False), (5, EXACT, 0, True), (5, LOWER, 1, True)],
)
def test_only_a_much_shallower_bound_from_the_same_search_leaves_the_score(
    table, depth, bound, searches_later, replaces
):
    put(table, KEY, depth=20, move=1, score=100)
    table.generation += searches_later
    put(table, KEY, depth, move=2, score=200, bound=bound)
    stored = get(table, KEY)
    assert (stored.move, stored.score, stored.depth) == ((2, 200, depth) if replaces else (2, 100, 20))


def test_a_fail_low_keeps_its_own_positions_move_but_never_anothers(table):
    for key in range(1, BUCKET_SIZE + 1):
        put(table, key, depth=1, move=7)
    put(table, 1, depth=2, move=NO_MOVE, bound=UPPER)
    put(table, KEY, depth=2, move=NO_MOVE, bound=UPPER)
    assert (get(table, 1).move, get(table, KEY).move) == (7, NO_MOVE)
