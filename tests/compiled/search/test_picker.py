"""The move picker, run as plain Python."""

import random

import chess
import pytest

from lancehead.compiled.board.moves import NO_MOVE
from lancehead.compiled.search.history import update_histories
from lancehead.compiled.search.negamax import start_moves
from lancehead.compiled.search.node import Node
from lancehead.compiled.search.picker import next_move, skip_quiet_moves, start_picking
from lancehead.compiled.search.state import frame_at
from lancehead.native.bridge import legal_moves, set_up_root, to_chess_move, to_position
from random_play import sample_boards
from searching import Player

# A pawn can take the queen or a knight, and the queen can take a guarded pawn. Only Qa4+ and Qh5+ are quiet checks.
BOARD = chess.Board("4k3/8/4p3/3p4/5q1n/6P1/8/1K1Q4 w - - 0 1")


@pytest.fixture
def searcher(compiled):
    workspace = Player(Hash=1).controller.workspace
    workspace.begin_search()
    return workspace.searchers[0]


def code(san):
    [move] = (move for move in legal_moves(to_position(BOARD)) if to_chess_move(move, False) == BOARD.parse_san(san))
    return move


def picker_of(searcher, board=BOARD, table_move=NO_MOVE, killer=NO_MOVE, noisy_only=False):
    set_up_root([searcher], board)
    start_moves(searcher, Node(), NO_MOVE)
    frame_at(searcher, 0).killer = killer
    start_picking(searcher, 0, table_move, noisy_only)
    return iter(lambda: next_move(searcher, 0), NO_MOVE)


def names(moves):
    return [BOARD.san(to_chess_move(move, False)) for move in moves]


def test_every_legal_move_comes_once_whatever_the_table_and_the_killer_suggest(searcher):
    rng = random.Random(1)
    for board in sample_boards(4, 60):
        legal = legal_moves(to_position(board))
        table_move = rng.choice([rng.choice(legal), rng.getrandbits(16)])
        quiet = [move for move in [*legal, rng.getrandbits(12)] if move < 1 << 12]
        killer = rng.choice([table_move if table_move in quiet else quiet[-1], rng.choice(quiet)])
        picked = [to_chess_move(move, False).uci() for move in picker_of(searcher, board, table_move, killer)]
        assert sorted(picked) == sorted(move.uci() for move in board.legal_moves), board.fen()


def test_the_order_is_table_move_good_captures_killer_checks_quiet_moves_bad_captures(searcher):
    picked = names(picker_of(searcher, table_move=code("Ka1"), killer=code("Qe2")))
    assert picked[:4] == ["Ka1", "gxf4", "gxh4", "Qe2"]
    assert set(picked[4:6]) == {"Qa4+", "Qh5+"}
    assert picked[-1] == "Qxd5"


def test_a_piece_flees_a_cheaper_attacker_first_and_walks_into_one_last(searcher):
    board = chess.Board("7k/7p/8/1p6/2N5/8/8/K6R w - - 0 1")
    picked = [board.san(to_chess_move(move, False)) for move in picker_of(searcher, board)]
    assert {move[0] for move in picked[:8]} == {"N"}
    board = chess.Board("6k1/7p/8/8/8/p7/8/3N3K w - - 0 1")
    assert to_chess_move(list(picker_of(searcher, board))[-1], False) == board.parse_san("Nb2")


def test_killers_can_be_switched_off(searcher):
    searcher.params.use_killers = False
    assert list(picker_of(searcher, killer=code("Qe2"))) == list(picker_of(searcher))


def test_a_cutoff_makes_a_quiet_move_the_killer_and_raises_it_above_its_peers(searcher):
    picker_of(searcher)
    update_histories(searcher, 0, 5, code("Qe2"))
    assert frame_at(searcher, 0).killer == code("Qe2")
    assert names(picker_of(searcher))[4] == "Qe2"


def test_quiescence_gets_only_captures(searcher):
    moves = picker_of(searcher, table_move=code("Ka1"), killer=code("Qe2"), noisy_only=True)
    assert names(moves) == ["gxf4", "gxh4", "Qxd5"]


def test_skipping_the_quiet_moves_keeps_the_bad_captures(searcher):
    moves = picker_of(searcher, killer=code("Qe2"))
    assert names(next(moves) for _ in range(3)) == ["gxf4", "gxh4", "Qe2"]
    skip_quiet_moves(frame_at(searcher, 0).picker)
    assert names(moves) == ["Qxd5"]


def test_skipping_the_quiet_moves_spares_the_checks_however_late_they_sort(searcher):
    searcher.params.check_ordering_bonus = -100_000
    moves = picker_of(searcher)
    assert not names(next(moves) for _ in range(3))[-1].endswith("+")
    skip_quiet_moves(frame_at(searcher, 0).picker)
    assert sorted(names(moves)) == ["Qa4+", "Qh5+", "Qxd5"]
