import shlex
import sys

import pytest

from lancehead.errors import InputError


def test_programs_alternate_and_ratios_are_taken_within_rounds(script):
    compare, order = script("compare"), []
    speeds = {"Lancehead": iter([2, 30, 400]), "Peer": iter([1, 10, 400])}

    def run(program):
        order.append(program.name[0])
        return {"Speed": next(speeds[program.name])}

    samples = compare.take_turns("speed", compare.Measure(run, ()), [compare.Program(name, ()) for name in speeds], 3)
    assert "".join(order) == "LPPLLP"
    [row] = compare.table_rows(samples)
    assert row == "| Speed | 30.0 (2.00 to 400) | Peer | 10.0 (1.00 to 400) | 2.00 (1.00 to 3.00) |"


def test_nodes_go_with_their_own_time(script):
    lines = ["info nodes 5 time 1", "info time 20 nodes 900 pv e2e4", "info depth 9 time 99", "bestmove e2e4"]
    assert script("measures").last_effort(lines) == (900, 20)


def test_an_engine_that_dies_is_named(script):
    dying = script("programs").Program("Mayfly", (sys.executable, "-c", "input()"))
    with pytest.raises(InputError, match="Mayfly crashed"):
        script("measures").startup(dying)


def test_the_command_measures_what_is_named(script, compiled, monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", ["compare.py", "move", "--rounds", "1"])
    assert script("compare").main() == 0
    [row] = capsys.readouterr().out.splitlines()[4:]
    assert row.startswith("| Fixed cost of a move")
    assert float(row.split("|")[2]) > 0


def test_a_baseline_takes_the_place_of_the_peers(script, compiled, monkeypatch, capsys):
    baseline = shlex.join([sys.executable, "-m", "lancehead"])
    monkeypatch.setattr(sys, "argv", ["compare.py", "move", "--rounds", "1", "--baseline", baseline])
    assert script("compare").main() == 0
    [row] = capsys.readouterr().out.splitlines()[4:]
    assert row.split("|")[3].strip() == "Baseline"
