import random

from lancehead.compiled.board.moves import MAX_MOVES
from lancehead.compiled.jit import entry
from lancehead.compiled.memory import I32, Array, new_array, set_first_items, size_of
from lancehead.compiled.search.selection import LANES, index_of_best
from lancehead.compiled.search.state import Frame, Searcher
from small_builds import build


def test_the_vector_code_finds_what_python_does_in_a_list_of_any_length():
    @entry
    def select(scores: Array[I32], first: int, stop: int) -> int:
        return index_of_best(scores, first, stop)

    build(select)
    rng, scores = random.Random(1), new_array(I32, MAX_MOVES + LANES)
    for stop in [*range(1, 70), MAX_MOVES]:
        spread = rng.choice([2, 200_000])  # with ties, and without
        set_first_items(scores, [rng.randint(-spread, spread) for _ in scores])
        first = rng.randrange(stop)
        assert select(scores, first, stop) == index_of_best(scores, first, stop)


def test_frames_and_histories_begin_on_cache_lines():
    assert size_of(Frame) % 64 == Searcher.frames.offset % 64 == Searcher.histories.offset % 64 == 0
