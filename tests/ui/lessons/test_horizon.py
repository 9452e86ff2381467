import chess
import pytest

from lancehead.ui.lessons import horizon
from lancehead.ui.lessons.lesson import Lesson
from lancehead.ui.lessons.plain_chess import PlainChess
from lancehead.ui.lessons.tree import grow

BAIT = chess.Board("4k3/8/2p5/3p4/8/8/3Q4/4K3 w - - 0 1")


def unpruned(game, board, depth):
    """Quiescence by its definition, for White."""
    if game.is_terminal(board):
        return game.utility(board)[0]
    may_stand = depth <= 0 and not board.is_check()
    moves = [move for move in board.legal_moves if not may_stand or board.is_capture(move) or move.promotion]
    values = [unpruned(game, game.result(board, move), depth - 1) for move in moves]
    return (max if board.turn else min)(values + [game.estimate(board)[0]] * may_stand)


@pytest.mark.parametrize(("board", "sign"), [(BAIT, 1), (BAIT.mirror(), -1)])
def test_the_plain_search_takes_a_defended_pawn_and_quiescence_does_not(board, sign):
    game = PlainChess(board)
    first, second = horizon.sights(game, grow(game, 2))
    assert board.is_capture(first.plain.moves[0])
    assert not board.is_capture(first.quiescent.moves[0])
    assert [sign * line.value for line in (first.plain, first.settled, first.quiescent)] == [800, -110, 690]
    assert (first.is_fooled, second.is_fooled) == (True, False)


@pytest.mark.parametrize(
    "fen",
    ["1n2k3/P7/8/3p4/4P3/8/8/4K3 b - - 0 1", "4k3/8/2n5/3pP3/8/1B6/8/4K3 w - d6 0 1", "3r2k1/5ppp/8/8/8/8/8/3RK3 w"],
)
def test_quiescence_has_the_value_of_its_definition(fen):
    game = PlainChess(chess.Board(fen))
    root = game.initial_state()
    for depth in (0, 1, 2):
        assert horizon.with_quiescence(game, root, depth).value == unpruned(game, root, depth)


def test_a_search_that_runs_too_long_is_given_up_and_says_so(monkeypatch):
    monkeypatch.setattr(horizon, "MAX_POSITIONS", 5)
    game = PlainChess(BAIT)
    lesson = Lesson(game, grow(game, 1))
    assert lesson.horizon()[1] == ["1", "1. Qxd5", "+8.0", "-1.1", "?", "?"]
    assert "given up" in " ".join(lesson.horizon_notes())
