import io

import chess.pgn
import pytest

from lancehead.formats.pgn.clocks import clocks_of, starting_time, unreadable_clocks


def game(clock, control="?"):
    return chess.pgn.read_game(io.StringIO(f'[TimeControl "{control}"]\n\n1. e4 {{ so {clock} }} e5 *'))


@pytest.mark.parametrize(
    ("clock", "control", "seconds"),
    [
        ("[%clk 1:02:03]", "?", 3723),
        ("[%clk 0:0:9.5]", "?", 9.5),
        ("[%clock 0:00:09,5 ]", "?", 9.5),
        ("[%clk 72:00:00]", "1/259200", 259200),
        ("[%clk -0:00:01]", "?", 0),
        ("[%clk 45]", "60", 45),
        ("[%clk 2:10]", "?", 130),
        ("[%clk 2:10]", "180+2", 130),
        ("[%clk 1:55]", "40/7200:1800", 6900),
        ("[%clk 89:10]", "5400+30", 5350),
    ],
)
def test_a_clock_is_read_in_any_spelling(clock, control, seconds):
    assert (clocks_of(game(clock, control)), unreadable_clocks(game(clock))) == ([seconds, None], [])


def test_what_is_no_time_is_not_guessed_at():
    assert (clocks_of(game("[%clk 5 min]")), unreadable_clocks(game("[%clk 5 min]"))) == ([None, None], ["5 min"])


@pytest.mark.parametrize(("control", "seconds"), [("300+3", 300), ("40/7200:3600", 7200), ("-", None), ("5 min", None)])
def test_the_first_period_of_a_time_control(control, seconds):
    assert starting_time({"TimeControl": control}) == seconds
