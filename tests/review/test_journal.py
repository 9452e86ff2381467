"""Resuming keeps what people wrote, and never mixes two runs."""

import subprocess
import sys
from pathlib import Path

import pytest

from lancehead.engine.evaluation.weights import BUILT_IN
from lancehead.ui.cli.main import main
from reviewing import BROKEN, COMMAND

FIRST = '[White "Eve"]\n\n1. f3 e5 2. g4 Qh4# 0-1\n\n'
SECOND = '[White "Dan"]\n\n1. d4 *\n\n'
OUT = Path("out.pgn")
OF_THE_FIRST_RELEASE = """[Event "?"]
[Site "?"]
[Date "????.??.??"]
[Round "?"]
[White "Dan"]
[Black "?"]
[Result "*"]
[Annotator "Lancehead"]

{ [%eval 0.31] } 1. d4 { [%eval 0.29] } *

"""


def run(games, *more, limit=("--depth", "2")):
    Path("in.pgn").write_text(games)
    return main(["analyse", "in.pgn", *limit, "--concurrency", "1", "--output", "out.pgn", *more])


@pytest.mark.parametrize(
    "edit",
    [
        lambda text: text.rstrip(),
        lambda text: text.replace("1. f3", "1. f3 { my note } ( 1. e4 { or this } )").rstrip() + "\n",
        lambda text: f"{text}Ask the coach about this one.",
        lambda text: f"My games\n\n{text}".replace("\n", "\r\n"),
        lambda text: f"\ufeff{text}",
    ],
)
def test_a_finished_game_stays_as_its_owner_left_it(edit, capsys):
    assert run(FIRST) == 0
    OUT.write_bytes(edited := edit(OUT.read_text()).encode())
    assert run(FIRST + SECOND, "--resume") == 0 and "2 games analysed, 1 of them earlier" in capsys.readouterr().err
    assert (whole := OUT.read_bytes()).startswith(edited) and b'\n\n[Event "' in whole.replace(b"\r", b"")[-900:]
    assert run(FIRST + SECOND, "--resume") == 0 and OUT.read_bytes() == whole


@pytest.mark.parametrize(
    "edit",
    [
        lambda text: FIRST.replace("f3", "f3 { my note }").rstrip(),
        lambda text: text.partition("\n\n")[0] + "\n\n1. f3 { my note } e5",
        lambda text: text.replace("1. f3", "1. f3 { my note }").rstrip().removesuffix("0-1"),
        lambda text: text.replace("[%lancehead", "[%gone"),
        lambda text: f'{text}[Event "Another"]\n\n1. c4 {{ not finished',
    ],
)
def test_what_we_cannot_have_written_is_not_cut_off(edit, capsys):
    assert run(FIRST) == 0
    OUT.write_text(edited := edit(OUT.read_text()))
    assert run(FIRST + SECOND, "--resume") == 1
    assert "out.pgn: cannot resume" in capsys.readouterr().err and OUT.read_text() == edited


def test_a_torn_game_is_dropped_wherever_the_cut_falls():
    games = f"{SECOND}{BROKEN}\n\n{SECOND}"
    assert run(games) == 0
    whole = OUT.read_bytes()
    for length in range(1, len(whole), 67):
        OUT.write_bytes(whole[:length] + bytes(length % 2 * 9))
        assert (run(games, "--resume"), OUT.read_bytes()) == (0, whole), length


@pytest.mark.parametrize(
    ("more", "limit", "name"),
    [
        ((), ("--depth", "3"), "limit"),
        ((), ("--nodes", "2"), "limit"),
        (("--option", "Use NNUE=false"), ("--depth", "2"), "evaluation"),
        (("--option", "Hash=2"), ("--depth", "2"), "options"),
    ],
)
def test_other_settings_are_refused_by_name(more, limit, name, capsys):
    assert run(FIRST) == 0
    before = OUT.read_bytes()
    assert run(FIRST + SECOND, "--resume", "--html", "r.html", *more, limit=limit) == 1
    assert f"other settings ({name})" in capsys.readouterr().err
    assert OUT.read_bytes() == before and not Path("r.html").exists()


def test_the_network_is_the_default_and_weights_count_by_content():
    assert (run(FIRST), run(FIRST, "--resume", "--option", "use nnue=True")) == (0, 0)
    for name in ("a.txt", "b.txt"):
        Path(name).write_bytes(BUILT_IN.read_bytes())
    assert run(FIRST, "--overwrite", "--option", "EvalFile=a.txt") == 0
    assert (run(FIRST, "--resume", "--option", "EvalFile=b.txt"), run(FIRST, "--resume")) == (0, 1)


def test_a_file_of_the_first_release_resumes_and_says_what_cannot_be_checked(capsys):
    OUT.write_text(2 * OF_THE_FIRST_RELEASE + OF_THE_FIRST_RELEASE[:-20])
    assert run(3 * SECOND, "--resume", "--html", "r.html") == 0
    assert capsys.readouterr().err.count("cannot be checked: limit") == 1
    assert OUT.read_text().startswith(2 * OF_THE_FIRST_RELEASE) and OUT.read_text().count("[Event") == 3
    assert "2 games that Lancehead 0.1" in Path("r.html").read_text(encoding="utf-8")
    assert run(3 * SECOND, "--resume", limit=("--depth", "1")) == 1


@pytest.mark.parametrize("flag", ["--puzzles", "--html"])
def test_resuming_replaces_only_an_untouched_file_of_that_kind(flag, capsys):
    Path("mine").write_text(FIRST)
    assert (run(FIRST, flag, "ours"), run(FIRST + FIRST, "--resume", flag, "ours")) == (0, 0)
    assert run(FIRST, "--resume", flag, "mine") == 1 and Path("mine").read_text() == FIRST
    assert main(["analyse", "in.pgn", "--depth", "2", "--resume", flag, "ours"]) == 1
    assert capsys.readouterr().err.count("this file exists") == 2


@pytest.mark.skipif(sys.platform == "win32", reason="a killed run's lock may linger there")
def test_two_runs_cannot_share_a_report(capsys):
    Path("slow.pgn").write_text(f'[FEN "7k/8/8/8/8/8/8/K7 w - - 0 1"]\n\n*\n\n{FIRST}')
    command = [*COMMAND, "slow.pgn", "--time", "500", "--concurrency", "1", "--output", "a.pgn", "--html", "r.html"]
    with subprocess.Popen(command, stderr=subprocess.PIPE) as other:
        try:
            other.stderr.readline()
            assert run(FIRST, "--html", "r.html") == 1
        finally:
            other.kill()
    assert "r.html: another run is writing" in capsys.readouterr().err and not OUT.exists()
