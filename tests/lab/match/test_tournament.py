import re

import pytest

from lancehead.ui.cli.main import main
from match_support import games_in, living_engines, mock, refusal, run_json


def test_a_round_robin_outlives_a_crashing_engine_and_resumes(capsys, pgn, log):
    engines = [
        mock("--score", "cp 900", "--log", log),
        mock("--score", "cp -900"),
        mock("--fault", "crash", "--name", "Bad"),
    ]
    arguments = ["tournament", *engines, "--resign", 500, "--depth", 1, "--pgn", pgn, "--games", 2]
    summary = run_json(capsys, *arguments)
    assert [(player["name"], player["wins"]) for player in summary["players"]] == [
        ("Mock (1)", 4),
        ("Mock (2)", 2),
        ("Bad", 0),
    ]
    assert [engine["crashes"] for engine in summary["engines"]] == [0, 0, 4]
    assert run_json(capsys, "ratings", pgn)["players"] == summary["players"]
    assert not living_engines(log)

    pgn.write_bytes(pgn.read_bytes()[:-200])
    assert "(gauntlet)" in refusal(capsys, *arguments, "--resume", "--gauntlet")
    assert run_json(capsys, *arguments, "--resume") == summary
    assert len(games_in(pgn)) == 6

    assert main([*map(str, arguments), "--resume"]) == 0
    assert re.search(r"Mock \(2\) vs Bad +2 +0 +0 ", capsys.readouterr().out)


def test_each_pairing_of_a_gauntlet_stops_at_its_own_verdict(capsys, tmp_path, pgn):
    (book := tmp_path / "book.epd").write_text("r3k3/8/8/8/8/8/8/4K2R w - - 92 80")  # drawn after eight plies
    engines = [mock("--score", "cp 900"), mock("--score", "cp -900"), mock()]
    arguments = ["tournament", *engines, "--gauntlet", "--resign", 500, "--openings", book, "--pgn", pgn]
    arguments += ["--sprt", 0, 100, "--sprt-model", "normalised", "--concurrency", 2]
    summary = run_json(capsys, *arguments)
    tests = [(pairing["sprt"]["verdict"], sum(pairing["pentanomial"])) for pairing in summary["pairings"]]
    assert tests == [("H1", 10), ("H0", 20)]
    assert run_json(capsys, *arguments, "--resume") == summary


def test_settings_for_one_engine_reach_it_alone(capsys, pgn, log):
    engines = [mock("--score", "cp 900", "--log", log, "--ponder", "miss"), mock("--score", "cp -900")]
    arguments = ["match", *engines, "--resign", 500, "--games", 2, "--pgn", pgn, "--double-chess960"]
    arguments += ["--nodes", 7, "--tc1", "50+1", "--option1", "Hash=2"]
    run_json(capsys, *arguments, "--ponder1")
    (heard,) = (path.read_text() for path in log.iterdir())
    assert all(line in heard for line in ("Hash value 2", "go wtime 51000 btime 51000", "go ponder"))
    assert "nodes" not in heard
    first, second = games_in(pgn)
    assert (first.headers["WhiteTimeControl"], first.headers["BlackSearchLimit"]) == ("50+1", "7 nodes")
    assert (second.headers["BlackTimeControl"], second.headers["WhiteSearchLimit"]) == ("50+1", "7 nodes")
    assert first.board().chess960
    assert first.board().chess960_pos() is None
    assert "(ponder)" in refusal(capsys, *arguments, "--resume")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "from 2 to 64 engines"),
        ([mock(), "--names", "A"], "needs 2 names"),
        ([mock(), "--nodes3", 5], "--nodes3: there are only 2 engines"),
        ([mock(), "--nodes2", 5, "--tc2", 1], "one limit, not --tc2 and --nodes2"),
        ([mock(), "--sprt-model", "normalized"], "needs --sprt"),
        ([mock(), "--sprt", 0, 500, "--sprt-model", "normalised"], "from -100 to 100"),
        ([mock(), mock(), "--option3", "Colour=red"], "Colour"),
    ],
    ids=range(7),
)
def test_bad_settings_are_refused_before_any_game(capsys, pgn, arguments, cause):
    assert cause in refusal(capsys, "tournament", mock(), *arguments, "--pgn", pgn)
    assert not pgn.exists()


def test_the_games_never_go_into_the_openings(capsys, pgn):
    pgn.write_text("1. e4 *\n")
    assert "also an input" in refusal(capsys, "match", mock(), mock(), "--openings", pgn, "--pgn", pgn, "--resume")
    assert pgn.read_text() == "1. e4 *\n"
