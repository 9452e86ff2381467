import chess
import chess.engine
import pytest

from lancehead.errors import InputError
from lancehead.lab.games.limits import Clocks, Limit
from lancehead.play.clock import TimeControl


@pytest.mark.parametrize(
    ("text", "control", "tag"),
    [
        ("5+0.05", TimeControl(5, 0.05), "5+0.05"),
        ("40/60", TimeControl(60, 0, 40), "40/60"),
        ("40/2:30+.5", TimeControl(150, 0.5, 40), "40/150+0.5"),
        ("0+1", TimeControl(0, 1), "0+1"),
    ],
)
def test_time_controls(text, control, tag):
    assert TimeControl.parse(text) == control
    assert str(control) == tag


@pytest.mark.parametrize("text", ["", "fast", "0", "0/5", "-1+1", "5+", "1,5", "inf", "99999999"])
def test_bad_time_controls(text):
    with pytest.raises(InputError, match="bad time control"):
        TimeControl.parse(text)


def test_a_period_adds_its_time_again():
    clocks, seen = Clocks(Limit(TimeControl(10, moves=2))), []
    for _ in range(4):
        go = clocks.go(chess.WHITE)
        seen.append((go.white_clock, go.black_clock, go.remaining_moves))
        clocks.charge(chess.WHITE, 3)
    assert seen == [(10, 10, 2), (7, 10, 1), (14, 10, 2), (11, 10, 1)]


def test_the_next_increment_does_not_save_a_late_move():
    clocks = Clocks(Limit(TimeControl(1, 2), margin=0.5))
    assert (clocks.overrun(chess.BLACK, 3.5), clocks.overrun(chess.BLACK, 4)) == (0, 0.5)
    clocks.charge(chess.BLACK, 3.5)
    assert clocks.go(chess.BLACK).black_clock == 2


def test_a_node_limit_has_no_flag():
    clocks = Clocks(Limit(nodes=5, timeout=9))
    assert (clocks.overrun(chess.WHITE, 1e6), clocks.patience(chess.WHITE)) == (0, 9)


def test_each_side_may_have_its_own_limit():
    odds = Clocks(Limit(TimeControl(10, 1)), Limit(TimeControl(2)))
    assert odds.go(chess.BLACK) == chess.engine.Limit(white_clock=11, black_clock=2, white_inc=1)
    mixed = Clocks(Limit(nodes=5), Limit(TimeControl(2)))
    assert mixed.go(chess.WHITE) == chess.engine.Limit(nodes=5)
    assert mixed.go(chess.BLACK) == chess.engine.Limit(white_clock=2, black_clock=2)
    assert (mixed.overrun(chess.WHITE, 3), mixed.overrun(chess.BLACK, 3)) == (0, 1)
