"""Positions in which pruning would hide the truth."""

import chess
import pytest

from lancehead.compiled.board.draws import can_step_back_to
from lancehead.formats.epd import read_epd
from lancehead.native.bridge import to_position
from random_play import random_boards
from searching import Player, played

pytestmark = pytest.mark.usefixtures("compiled")


def test_a_mate_by_zugzwang_is_found_by_analysis_and_by_go_mate(test_data):
    [record] = read_epd(test_data / "faults" / "mate-in-three.epd")
    assert Player().line(record.board, nodes=2_000_000).mate == 3
    assert Player().line(record.board, mate=3, nodes=200_000).mate == 3


def test_go_mate_finds_every_short_mate_whatever_was_searched_before(test_data):
    player = Player(Hash=1)
    records = [record for record in read_epd(test_data / "suites" / "mates.epd") if 0 < record.mate() <= 3]
    assert len(records) > 10
    for record in records:
        player.think(record.board, nodes=3000)
        assert player.line(record.board, mate=record.mate(), nodes=20_000_000).mate == record.mate(), record.name


def test_go_mate_leaves_later_searches_as_they_were():
    player, board = Player(), chess.Board()
    usual = player.think(board, depth=6).effort.nodes
    assert player.think(board, mate=1, depth=6).effort.nodes > usual
    player.controller.new_game()
    assert player.think(board, depth=6).effort.nodes == usual


def test_a_lead_fades_with_the_fifty_move_clock_whatever_was_searched_before():
    board, player = chess.Board("8/8/4k3/3rb3/8/8/2QN4/2K5 w"), Player()
    early = player.line(board, depth=14).value
    board.halfmove_clock = 72
    assert 0 < player.line(board, depth=6).value < 0.85 * early


@pytest.mark.parametrize("depth", range(1, 9))
def test_a_node_whose_first_moves_are_blunders_is_not_taken_for_lost(depth):
    losing_checks_come_first = "rnb1kbnr/ppp1qppp/8/3pP3/5p2/P7/1PPP2PP/RNBQKBNR w KQkq - 0 5"
    assert Player().line(losing_checks_come_first, depth=depth).value < 100


def test_one_move_restores_an_earlier_position_when_python_chess_says_so():
    found = 0
    for board in (board for board in random_boards(5, 3, plies=400) if len(board.move_stack) > 100):
        earlier = board.copy(stack=3)
        for _ in range(3):
            earlier.pop()
        if board.halfmove_clock >= 3:
            expected = any(played(board.copy(stack=0), [move]).epd() == earlier.epd() for move in board.legal_moves)
            assert can_step_back_to(to_position(board), to_position(earlier)) == expected, board.fen()
            found += expected
    assert found > 3
