"""The hunt for mate, run as plain Python."""

import chess

from lancehead.compiled.search.hunt import hunting_reduction
from lancehead.compiled.search.state import frame_at
from lancehead.native.bridge import set_up_root
from random_play import sample_boards
from searching import Player


def test_a_move_is_reduced_by_the_legal_steps_that_it_leaves_the_king_and_less_if_it_checks(compiled):
    workspace = Player(Hash=1, reduction_per_flight=1).controller.workspace
    workspace.begin_search()
    searcher, seen = workspace.searchers[0], set()
    for board in sample_boards(4, 60):
        set_up_root([searcher], board)
        kings_moves = board.generate_legal_moves(chess.BB_SQUARES[board.king(board.turn)])
        steps = sum(not board.is_castling(move) for move in kings_moves)
        reduction = hunting_reduction(searcher.params, frame_at(searcher, 0))
        assert reduction == min(steps, 4) - board.is_check() - 2, board.fen()
        seen.add(reduction)
    assert seen >= set(range(-2, 3))
