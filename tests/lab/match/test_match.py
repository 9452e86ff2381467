import os
import signal
import sys

import psutil
import pytest

from lancehead.ui.cli.main import main
from match_support import (
    all_rounds,
    background,
    games_in,
    is_alive,
    living_engines,
    mock,
    refusal,
    rounds_in,
    run_json,
    saved_games,
    searches_begun,
    short_games,
    wait_until,
)

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")


def test_each_opening_is_played_with_both_colours(capsys, pgn, log):
    summary = run_json(capsys, "match", *short_games("--log", log), "--games", 5, "--depth", 1, "--pgn", pgn)
    assert (summary["wins"], summary["pentanomial"], summary["elo"]) == (5, [0, 0, 0, 0, 2], None)
    games = games_in(pgn)
    assert [(game.headers["White"], game.headers["Result"]) for game in games[:2]] == [
        ("Mock (1)", "1-0"),
        ("Mock (2)", "0-1"),
    ]
    assert {game.headers["Termination"] for game in games} == {"adjudication"}
    lines = [list(game.mainline_moves())[:-6] for game in games]
    assert lines[0] == lines[1] != lines[2] == lines[3]
    assert len(list(log.iterdir())) == 2
    assert not living_engines(log)


def test_faults_are_reported_by_side_also_after_resuming(capsys, pgn):
    arguments = ["match", mock(), mock("--fault", "crash"), "--names", "Good", "Bad", "--pgn", str(pgn), "--games", "2"]
    assert main(arguments) == 0
    output = capsys.readouterr()
    assert "round 1.2, Bad - Good: White loses by crash: exit status 3" in output.err
    assert "Games  2: wins 2, draws 0, losses 0 (100.0%)" in output.out
    assert "Bad: time losses 0, crashes 2, hangs 0, illegal moves 0" in output.out
    engines = run_json(capsys, *arguments, "--resume")["engines"]
    assert [(engine["name"], engine["crashes"]) for engine in engines] == [("Good", 0), ("Bad", 2)]


def test_the_sprt_stops_on_a_verdict_and_stays_stopped(capsys, pgn):
    arguments = ["match", *short_games(), "--sprt", -50, 50, "--pgn", pgn]
    summary = run_json(capsys, *arguments)
    assert (summary["sprt"]["verdict"], summary["games"]) == ("H1", 22)  # each won pair adds 100 ln(10) / 800
    assert run_json(capsys, *arguments, "--resume") == summary


def test_a_file_is_only_ever_continued_by_the_same_match(capsys, pgn):
    arguments = ["match", *short_games(), "--pgn", pgn, "--games", 2]
    run_json(capsys, *arguments)
    saved = pgn.read_bytes()
    assert "already exists" in refusal(capsys, *arguments)
    assert "(limit)" in refusal(capsys, *arguments, "--resume", "--tc", "6")
    assert "(options, seed)" in refusal(capsys, *arguments, "--resume", "--option2", "Hash=2", "--seed", 1)
    assert "--games is too low" in refusal(capsys, *arguments, "--resume", "--games", 1)
    assert pgn.read_bytes() == saved
    assert run_json(capsys, *arguments, "--resume", "--games", 4)["games"] == 4
    assert rounds_in(pgn) == all_rounds(4)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "no such program"),
        (["--sprt", 5, 0], "less than"),
        (["--tc", "soon"], "bad time control"),
        (["--openings", "missing.epd"], "missing.epd"),
        (["--syzygy", "missing"], "no Syzygy tables"),
    ],
)
def test_bad_input_leaves_no_file(capsys, pgn, arguments, cause):
    assert cause in refusal(capsys, "match", "no-such-engine", mock(), "--pgn", pgn, *arguments)
    assert not list(pgn.parent.iterdir())


@posix_only
@pytest.mark.parametrize(
    ("send", "number"), [("killpg", "SIGINT"), ("kill", "SIGTERM"), ("kill", "SIGKILL"), ("killpg", "SIGKILL")]
)
def test_however_the_runner_ends_no_engine_is_left(pgn, log, send, number):
    engines = short_games("--log", log, "--fault", "hang", "--after", 6)
    with background("lancehead", "match", *engines, "--depth", 1, "--pgn", pgn) as runner:
        wait_until(lambda: searches_begun(log) == 13)
        descendants = psutil.Process(runner.pid).children(recursive=True)
        getattr(os, send)(runner.pid, getattr(signal, number))
        output, errors = runner.communicate(timeout=30)
    wait_until(lambda: not any(is_alive(process.pid) for process in descendants), seconds=20)
    assert rounds_in(pgn) == all_rounds(2)
    assert "Traceback" not in errors
    if number != "SIGKILL":
        assert runner.returncode == 130
        assert "Games  2: wins 2" in output


def test_a_killed_match_resumes_to_the_same_games(capsys, tmp_path, pgn, stockfish):
    arguments = ["match", stockfish, stockfish, "--nodes", 60, "--option", "Hash=1", "--resign", 300, "--games", 16]
    with background("lancehead", *arguments, "--concurrency", 2, "--pgn", pgn):
        wait_until(lambda: saved_games(pgn) >= 3)
    resumed = run_json(capsys, *arguments, "--pgn", pgn, "--resume")
    assert resumed == run_json(capsys, *arguments, "--pgn", tmp_path / "whole.pgn")
    assert resumed["pentanomial"] == [0, 0, 8, 0, 0]  # it is the same engine on both sides
    moves = [
        sorted((game.headers["Round"], str(game.end().board().move_stack)) for game in games_in(path))
        for path in (pgn, tmp_path / "whole.pgn")
    ]
    assert moves[0] == moves[1]


def test_a_killed_worker_costs_no_game(pgn, log):
    with background(
        "lancehead", "match", *short_games("--log", log, "--think", 0.02), "--games", 6, "--pgn", pgn
    ) as run:
        wait_until(lambda: saved_games(pgn))
        psutil.Process(int(living_engines(log)[0])).parent().kill()
        assert "wins 6" in run.communicate(timeout=60)[0]
    assert rounds_in(pgn) == all_rounds(6)
    assert not living_engines(log)


def test_chess960_with_castling(capsys, tmp_path, pgn, stockfish):
    (book := tmp_path / "book.epd").write_text("rk4r1/ppp2ppp/8/8/8/8/PPP2PPP/RK4R1 b KQkq -")
    run_json(capsys, "match", stockfish, mock("--move", "b8g8"), "--chess960", "--openings", book, "--depth", 1,
             "--games", 1, "--pgn", pgn)  # fmt: skip
    (game,) = games_in(pgn)
    assert (game.headers["Variant"], game.next().san()) == ("Chess960", "O-O")
