import ctypes

import chess
import numpy as np
import pytest

from evaluators import random_network
from lancehead.compiled.network.accumulators import Accumulators
from lancehead.compiled.network.evaluate import network_score
from lancehead.native.bridge import to_position
from random_play import random_boards

pytestmark = pytest.mark.usefixtures("compiled")


@pytest.fixture(scope="module")
def boards():
    return [*random_boards(3, 3, plies=250), *random_boards(3, 3, plies=100, chess960=True)]


def plain_score(network, board):
    """As docs/evaluation.md describes it."""
    rows, outputs = np.split(np.frombuffer(network.layers, "<i2").astype(np.int64), [-16 * network.width])
    rows, outputs = rows.reshape(-1, 6, 2, 64, network.width), outputs.reshape(8, 2, -1)
    sums = []
    for view in (board, board.mirror()) if board.turn else (board.mirror(), board):
        if chess.square_file(view.king(chess.WHITE)) < 4:
            view = view.transform(chess.flip_horizontal)
        bucket = rows[network.king_buckets[view.king(chess.WHITE)]]
        sums.append(sum(bucket[m.piece_type - 1, int(not m.color), s] for s, m in view.piece_map().items()))
    output = (len(board.piece_map()) - 1) // 4
    total = (np.clip(sums, 0, 255) ** 2 * outputs[output]).sum() + network.output_biases[output]
    return total * 400 // (255 * 255 * 64)


@pytest.mark.parametrize("width", [32, 96, 1024])
def test_scores_are_those_of_plain_numpy(boards, width):
    network, accumulators = random_network(width, buckets=2), Accumulators()
    for board in boards[:: 40 if width > 100 else 5]:
        assert network_score(network.compiled, accumulators, to_position(board)) == plain_score(network, board)


def test_updated_sums_equal_fresh_ones(boards):
    network, kept, fresh = random_network(), Accumulators(), Accumulators()
    for position in map(to_position, boards):
        ctypes.memset(ctypes.addressof(fresh), 0, ctypes.sizeof(fresh))
        assert network_score(network.compiled, kept, position) == network_score(network.compiled, fresh, position)
