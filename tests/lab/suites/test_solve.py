import pytest

from lancehead.ui.cli.main import main
from match_support import mock, piped, refusal, run_json

POSITION = "7k/8/5K2/8/8/8/8/R7 w - -"


@pytest.fixture
def suite(tmp_path):
    return tmp_path / "suite.epd"


def test_each_kind_of_answer(capsys, suite):
    verdicts = {
        "bm Kf7 Kg6;": True,
        "bm Kf7;": False,
        "am Ra8+;": True,
        "am Kg6;": False,
        "dm 3;": True,
        "bm #4;": True,
        "bm #2;": False,
        "bm #-3;": False,
        "bm Kf7; dm 3;": False,
    }
    suite.write_text("".join(f"{POSITION} {operations}\n" for operations in verdicts))
    engine = mock("--move", "f6g6", "--score", "mate 3")
    report = run_json(capsys, "solve", suite, "--engine", engine, "--concurrency", 2)
    assert [position["solved"] for position in report["positions"]] == list(verdicts.values())
    assert (report["solved"], report["missed"]) == (4, 5)


def test_a_crash_misses_one_position(capsys, suite):
    suite.write_text(f'{POSITION} bm Kg6; id "rook";\n' * 3)
    assert main(["solve", str(suite), "--engine", mock("--move", "f6g6", "--fault", "crash", "--after", 1)]) == 0
    assert capsys.readouterr().out.splitlines()[1:] == [
        "missed  rook  crash: exit status 3, out of cheese  (bm Kg6)",
        "solved  rook  Kg6 +0.00/7  (bm Kg6)",
        "Solved 2 of 3 (66.7%) and missed 1, at 1 s a move",
    ]


@pytest.mark.parametrize(
    ("line", "cause"), [(POSITION, "nothing to solve"), ("R6k/8/6K1/8/8/8/8/8 b - - dm 1;", "no legal move")]
)
def test_a_line_that_poses_no_problem(capsys, suite, line, cause):
    suite.write_text(f"\n{line}")
    assert f"line 2: there is {cause}" in refusal(capsys, "solve", suite)


def test_stockfish_on_a_published_suite(capsys, test_data, stockfish):
    report = run_json(
        capsys, "solve", test_data / "suites" / "bratko-kopec.epd", "--engine", stockfish, "--nodes", 5000
    )
    assert [position["id"] for position in report["positions"]] == [f"BK.{number:02}" for number in range(1, 25)]
    assert 8 <= report["solved"] < 24


@pytest.mark.parametrize("engine", ["lancehead", "in-process"])
def test_lanceheads_search_parameters_reach_it(compiled, suite, capsys, engine):
    suite.write_text("6k1/pp3ppp/4p3/3r4/8/8/PP3PPP/3Q2K1 w - - am Qxd5;\n")
    for quiescence, solved in (("true", 1), ("false", 0)):
        assert (
            main(["solve", str(suite), "--engine", engine, "--depth", "1", "--option", f"use_quiescence={quiescence}"])
            == 0
        )
        assert f"Solved {solved} of 1" in capsys.readouterr().out


def test_a_piped_suite_in_a_named_encoding(capsys):
    with piped(f'{POSITION} bm Kg6; id "Réti, Plzeň";'.encode("cp1250")) as path:
        report = run_json(capsys, "solve", path, "--encoding", "cp1250", "--engine", mock("--move", "f6g6"))
    assert [(position["id"], position["solved"]) for position in report["positions"]] == [("Réti, Plzeň", True)]
