import runpy
import shlex
from contextlib import closing
from pathlib import Path

import pytest

from lancehead.compiled.search.params import TUNABLES
from lancehead.lab.games.game import Opening
from lancehead.lab.games.limits import Limit
from lancehead.lab.games.referee import Adjudication
from lancehead.lab.players.pool import EnginePool
from lancehead.lab.tuning import parameters
from lancehead.lab.tuning.pairs import Pair, play_pair
from lancehead.lab.tuning.parameters import choose_parameters
from lancehead.lab.tuning.record import read_tuning
from lancehead.options import Option
from lancehead.ui.cli.main import build_parser, main
from match_support import background, refusal, run_json, wait_until

pytestmark = pytest.mark.usefixtures("compiled")
QUICK = ["tune", "--nodes", "100", "--resign", "100", "--option", "Hash=1", "--concurrency", "1"]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_every_number_of_the_registry_is_tuned():
    chosen = choose_parameters(["*"], [], on_clock=True)
    assert [each.name for each in chosen] == [name for name in TUNABLES if not name.startswith("use_")]
    assert all(1 <= each.step <= each.high - each.low for each in chosen)


def test_fixed_parameters_and_an_idle_clock_are_left_out(monkeypatch):
    monkeypatch.setattr(parameters, "PARAMETERS", [Option(name, 5, 0, 9) for name in ("a_1", "a_2", "b", "clock_c")])
    assert [each.name for each in choose_parameters(["*"], ["A_2"], on_clock=False)] == ["a_1", "b"]
    assert [each.name for each in choose_parameters(["clock_c", "A_*"], [], on_clock=True)] == ["a_1", "a_2", "clock_c"]


def test_the_stronger_side_of_a_pair_leads():
    sound, blind = (("use_quiescence", "true"),), (("use_quiescence", "false"),)
    opening = Opening("r1bq1rk1/pp2bppp/2n1pn2/2pp4/2PP4/2N1PN2/PP2BPPP/R1BQ1RK1 w - - 0 9")
    with closing(EnginePool()) as pool:
        leads = [
            pool.run(play_pair, Pair(0, (), plus, minus, opening, Limit(depth=1), Adjudication(900))).lead
            for plus, minus in ((sound, blind), (blind, sound), (sound, sound))
        ]
    assert leads[0] == -leads[1] > 0 == leads[2]


def test_a_killed_run_loses_nothing(capsys):
    whole = run_json(capsys, *QUICK, "--games", 24, "--output", "whole")
    killed = Path("killed")
    with background("lancehead", *QUICK, "--games", 1000, "--output", killed) as process:
        wait_until(lambda: killed.exists() and killed.read_bytes().count(b"\n") >= 4)
        process.kill()
    assert 4 <= (games := read_tuning(killed).games) < 24
    assert "already exists" in refusal(capsys, *QUICK, "--output", killed)
    assert main([*QUICK, "--games", "23", "--output", "killed", "--resume"]) == 0
    assert f"resuming after {games} games" in capsys.readouterr().err
    assert killed.read_bytes() == Path("whole").read_bytes()
    assert run_json(capsys, "tune", "--show", killed) == whole
    assert any(each["exact"] != each["start"] for each in whole["parameters"].values())


def test_two_workers_on_a_clock(capsys):
    Path("ending.epd").write_text("4k3/8/8/8/8/8/8/R3K2R w - -\n")
    arguments = ["--tc", "2+0.01", "--games", 6, "--concurrency", 2, "--openings", "ending.epd", "--output", "run"]
    result = run_json(capsys, "tune", *arguments)
    assert (result["games"], result["limit"]) == (6, "2+0.01")
    assert read_tuning(Path("run")).played == {0, 1, 2}


@pytest.fixture
def finished():
    """Three wins raise the first parameter by about 30."""
    plan = '"rate": 0.5, "options": {"move overhead": "5"}, "limit": "", "adjudication": "", "openings": "", "seed": 0'
    rows = '[["futility_margin", 90, 0, 400, 20.0], ["aspiration_depth", 4, 4, 100, 1.5]]'
    Path("run").write_text(f'lancehead-tuning 1\n{{"parameters": {rows}, {plan}}}\n1 +2 +-\n2 -1 -+\n')
    return ["tune", "--show", "run"]


def test_the_result_is_a_match_and_openbenchs_lines(finished, capsys):
    assert main([*finished, "--openbench", "lines"]) == 0
    match = build_parser("match").parse_args(shlex.split(capsys.readouterr().out.splitlines()[-1])[1:])
    assert (match.option, match.option1) == ([("move overhead", "5")], [("futility_margin", "120")])
    assert Path("lines").read_text().split("\n") == [  # as OpenBench splits it
        "futility_margin, int, 120, 0, 400, 20, 0.002",
        "aspiration_depth, int, 4, 4, 100, 1.5, 0.002",
    ]


@pytest.mark.parametrize("words", ["--openbench lines", "--plot a.png", "--plot a.svg", "--plot a.pdf"])
def test_a_result_replaces_only_its_own_kind(capsys, words):
    flag, name = words.split()
    command = ["tune", "--games", "0", "--parameters", "futility_margin", "--output", "run", flag, name]
    assert main(command) == main(command) == 0
    Path(name).write_bytes(mine := Path(name).read_bytes().replace(b"Lancehead", b"Somebody's") + b"\n# my notes")
    assert "this file exists" in refusal(capsys, *command)
    assert Path(name).read_bytes() == mine


def test_each_parameter_is_plotted(finished):
    pytest.importorskip("matplotlib")
    assert main([*finished, "--plot", "paths.svg"]) == 0
    assert all(name in Path("paths.svg").read_text() for name in ("futility_margin", "aspiration_depth"))


def test_adopting_changes_every_default_and_nothing_else():
    tool = runpy.run_path(str(Path(__file__).parents[3] / "tools" / "adopt_tuning.py"))
    lowest = {each.name: each.low for each in choose_parameters(["*"], [], on_clock=True)}
    Path("params.py").write_text(tool["with_defaults"](tool["PARAMS"].read_text(), lowest))
    expected = {name: (lowest.get(name, default), low, high) for name, (default, low, high) in TUNABLES.items()}
    assert runpy.run_path("params.py")["TUNABLES"] == expected


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--parameters futility_margin nonsense", "'nonsense': no parameter has such a name"),
        ("--parameters use_table", "no parameter has such a name"),
        ("--parameters futility_margin --option futility_margin=3", "also fixed by --option"),
        ("--option Nonsense=1", "there is no option 'Nonsense'"),
        ("--tc fast", "bad time control"),
        ("--openings missing.epd", "missing.epd"),
        ("--plot paths.bmp", "must end in one of"),
        ("--openbench nowhere/lines", "nowhere/lines"),
        ("--openbench .", "this is a folder"),
        ("--openbench ./run", "a file of its own"),
    ],
)
def test_bad_input_is_named_before_any_game(arguments, cause, capsys):
    assert cause in refusal(capsys, "tune", "--output", "run", "--concurrency", 1, *arguments.split())
    assert not any(Path().iterdir())
