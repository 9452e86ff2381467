import ctypes
import random

import chess
import pytest

from lancehead.compiled.evaluation.evaluate import evaluate
from lancehead.compiled.search.params import TUNABLES
from lancehead.compiled.search.transposition import Bucket
from lancehead.engine.search.stand_in import ChessGame
from lancehead.formats.epd import read_epd
from lancehead.native.bridge import to_position
from lancehead.textbook import alpha_beta
from random_play import sample_boards
from searching import Player, played

pytestmark = pytest.mark.usefixtures("compiled")

SWITCHES = [name for name in TUNABLES if name.startswith("use_")]
MIDDLEGAME = "r1bq1rk1/pp2bppp/2n1pn2/2pp4/3P1B2/2PBPN2/PP1N1PPP/R2QK2R w KQ - 0 8"
MATE_IN_3 = "r5rk/5p1p/5R2/4B3/8/8/7P/7K w - - 0 1"


@pytest.mark.parametrize("kept", [(), ("use_table", "use_killers")])
def test_without_selectivity_the_value_is_the_textbooks(kept):
    player = Player(**{name: False for name in SWITCHES if name not in kept})
    evaluator = player.controller.workspace.searchers[0].evaluator

    def for_white(board):
        return evaluate(evaluator, to_position(board)) * (1 if board.turn else -1)

    for board in [chess.Board("r6k/6pp/8/4N3/2Q5/8/6PP/7K b - - 97 1"), *sample_boards(6, 24)]:
        if board.occupied.bit_count() > 7:  # out of the built-in tables' reach
            depth = 4 if board.legal_moves.count() < 10 and not kept else 3  # from 4 on, the table can see further
            game = ChessGame(board)
            expected = alpha_beta(game, game.initial_state(), depth, for_white)[0] * (1 if board.turn else -1)
            player.controller.new_game()
            assert player.line(board, depth=depth).value == expected, board.fen()


@pytest.mark.parametrize("switch", SWITCHES)
def test_a_mate_is_found_without_any_one_technique(switch):
    assert Player(**{switch: False}).line(MATE_IN_3, nodes=200_000, mate=3).mate == 3


def test_half_the_mates_are_found_none_too_short_and_every_line_ends_in_mate(test_data):
    player, found = Player(), 0
    records = list(read_epd(test_data / "suites" / "mates.epd"))
    for record in records:
        player.controller.new_game()
        line = player.line(record.board, nodes=300_000)
        if line.mate is not None:
            found += 1
            assert line.mate * record.mate() > 0 and abs(line.mate) >= abs(record.mate()), record.name
            assert len(line.moves) == 2 * abs(line.mate) - (line.mate > 0), record.name
            assert played(record.board, line.moves).is_checkmate(), record.name
    assert found >= len(records) / 2


def test_a_table_full_of_garbage_yields_no_illegal_move():
    """Far worse than any tearing: every entry keeps its key, and gets a random move."""
    player, rng = Player(Hash=1), random.Random(7)
    table = player.controller.workspace.searchers[0].table
    for board in sample_boards(7, 6):
        player.line(board, nodes=30_000)
        for bucket in ctypes.cast(table.buckets, ctypes.POINTER(Bucket * table.size)).contents:
            for slot in bucket.slots:
                slot.move = rng.getrandbits(16)
        assert played(board, player.line(board, nodes=30_000).moves).move_stack


def test_threads_share_the_work_and_play_legal_lines():
    player = Player(Threads=2, Hash=1)
    for board in sample_boards(8, 10):
        assert played(board, player.line(board, nodes=40_000).moves).move_stack
    player.line(MIDDLEGAME, nodes=1_000_000)
    assert all(searcher.nodes > 0 for searcher in player.controller.workspace.searchers)


def test_the_deepest_search_ends():
    line = Player().line("k7/p7/P7/8/8/8/8/7K w - - 0 1", depth=1000)
    assert (line.depth, line.value) == (100, 0)


@pytest.mark.parametrize(
    "fen", ["8/8/8/4k3/8/8/8/1N2KB2 w - - 0 1", "7K/8/8/8/3k4/8/8/n5b1 b - - 0 1", "8/8/8/4k3/8/8/8/2B1KB2 w - - 0 1"]
)
def test_two_minor_pieces_mate_within_the_fifty_moves(fen):
    board, players = chess.Board(fen), {chess.WHITE: Player(), chess.BLACK: Player()}
    strong = board.turn
    while not board.is_game_over() and board.halfmove_clock < 100:
        board.push(players[board.turn].move(board, nodes=60_000))
    assert board.is_checkmate() and board.turn != strong
