import random
from dataclasses import replace

import pytest

from evaluators import random_network
from lancehead.compiled.memory import clear, size_of
from lancehead.compiled.network.accumulators import Accumulator, Accumulators
from lancehead.compiled.network.evaluate import network_score
from lancehead.native.bridge import to_position
from plain_network import plain_scores
from random_play import random_boards

pytestmark = pytest.mark.usefixtures("compiled")


@pytest.fixture(scope="module")
def boards():
    return [*random_boards(3, 3, plies=250), *random_boards(3, 3, plies=100, chess960=True)]


@pytest.mark.parametrize(("width", "with_attacks"), [(32, True), (96, False), (160, True), (1024, True)])
def test_scores_are_those_of_plain_numpy(boards, width, with_attacks):
    network, accumulators = random_network(width, buckets=2), Accumulators()
    network, boards = network if with_attacks else replace(network, attack_rows=b""), boards[:: 5 + width // 30]
    found = [network_score(network.compiled, accumulators, to_position(board), 0) for board in boards]
    assert found == plain_scores(network, boards)


def test_updated_sums_equal_fresh_ones_at_any_ply(boards):
    network, kept, fresh, rng = random_network().compiled, Accumulators(), Accumulators(), random.Random(1)
    for ply, position in enumerate(map(to_position, boards + rng.sample(boards, 200))):
        clear(fresh)
        found = network_score(network, kept, position, max(ply % 128 - rng.randrange(3), 0))
        assert found == network_score(network, fresh, position, 0)


def test_each_accumulator_starts_on_a_cache_line():
    assert size_of(Accumulator) % 64 == 0
