import gzip
import os
import re
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from lancehead.ui.cli.main import main
from reviewing import (
    BROKEN,
    COMMAND,
    LOST_QUEEN,
    MISSED_MATE,
    OUTPUTS,
    SCHOLAR,
    analyse,
    as_json,
    first_game,
    hear_ctrl_c,
)

ON_WINDOWS = sys.platform == "win32"
SEVERAL = f"{SCHOLAR}\n{BROKEN}\n\n{MISSED_MATE}\n{LOST_QUEEN}"


def files():
    return sorted(path.name for path in Path().iterdir())


def test_a_broken_game_is_reported_and_copied(capsys):
    text = analyse(f'{BROKEN}\n\n{SCHOLAR}\n[Event "no moves"]\n\n*')
    assert text.startswith(BROKEN) and "Qxf7# { [%eval" in " ".join(text.split()) and "no moves" in text
    assert "in.pgn, game 1, line 3: illegal move 2. Ke3" in capsys.readouterr().err
    assert "Game 1 was not analysed" in Path("out.html").read_text()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["in.pgn", "--output", "old"], "old: this file exists"),
        (["in.pgn", "--html", "old"], "old: this file exists"),
        (["in.pgn", "--output", "in.pgn", "--overwrite"], "in.pgn: this file is also an input"),
        (["in.pgn", "--output", "new", "--html", "new"], "a file of its own"),
        (["in.pgn", "--output", "new", "--html", "no/new"], "new: No such file"),
        (["in.pgn", "--output", "new", "--option", "Hash=0"], "Hash must be"),
        (["in.pgn", "--option", "SyzygyPath=lost"], "lancehead: lost: " if ON_WINDOWS else "lost: No such file"),
        (["old", "--output", "new"], "old: there are no PGN games"),
        ([os.devnull], "there are no PGN games or positions"),
        (["startpos", "--html", "new"], "for a file of games"),
        (["in.pgn", "--output", "old", "--resume"], "old: cannot resume"),
        (["in.pgn", "--resume"], "--resume needs"),
        (["in.pgn", "--player", "Nobody", "--puzzles", "new"], "'Nobody' plays in none"),
        (["in.pgn", "--mate", "2"], "--mate is for a position"),
        (["rnbqkbnr/8 w"], "bad FEN"),
    ],
)
def test_a_refusal_is_one_line_and_touches_no_file(capsys, arguments, message):
    Path("in.pgn").write_text(LOST_QUEEN)
    Path("old").write_text("precious")
    assert main(["analyse", *arguments]) == 1
    [line] = capsys.readouterr().err.splitlines()
    assert message in line
    assert {path.name: path.read_text() for path in Path().iterdir()} == {"in.pgn": LOST_QUEEN, "old": "precious"}


@pytest.mark.skipif(ON_WINDOWS, reason="sends a POSIX signal")
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_finished_games_survive_an_interruption(stop):
    Path("in.pgn").write_text(f'[White "Quick"]\n[FEN "7k/8/8/8/8/8/8/K7 w - - 0 1"]\n\n*\n\n{LOST_QUEEN}')
    command = [*COMMAND, "in.pgn", "--time", "500", *OUTPUTS]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, preexec_fn=hear_ctrl_c) as process:
        line = process.stderr.readline()
        process.send_signal(stop)
        assert (process.wait(), line[:13]) == (130, "game 1, Quick")
    assert re.findall(r'White "(.*)"', Path("out.pgn").read_text()) == ["Quick"]
    assert "Quick" in (page := Path("out.html").read_text()) and "cut short" in page


def test_finished_games_survive_a_cut_off_file(capsys):
    Path("in.gz").write_bytes(gzip.compress((LOST_QUEEN * 3 + "\n" * 100_000).encode())[:-12])
    assert main(["analyse", "in.gz", "--nodes", "100", *OUTPUTS]) == 1
    assert "in.gz: cannot be read to its end" in capsys.readouterr().err
    assert first_game(Path("out.pgn").read_text()).end().eval()


def test_the_number_of_workers_changes_nothing():
    assert analyse(SEVERAL, "--concurrency", "3") == analyse(SEVERAL, "--concurrency", "1")


def test_a_run_resumed_from_any_cut_gives_the_same_results(capsys):
    whole = as_json(capsys, SEVERAL), Path("out.pgn").read_bytes(), Path("out.html").read_bytes()
    for length in (3, *range(300, len(whole[1]), 700), len(whole[1]) - 1):
        Path("out.pgn").write_bytes(whole[1][:length])
        review = as_json(capsys, SEVERAL, "--resume")
        assert (review, Path("out.pgn").read_bytes(), Path("out.html").read_bytes()) == whole, length


def test_resuming_searches_only_the_new_games(capsys):
    first = analyse(SCHOLAR)
    assert analyse(f"{SCHOLAR}\n{LOST_QUEEN}", "--resume").startswith(first)
    assert "2 games analysed, 1 of them earlier" in capsys.readouterr().err


def test_a_review_of_other_games_is_not_resumed(capsys):
    first = analyse(f"{SCHOLAR}\n{LOST_QUEEN}")
    Path("in.pgn").write_text(f"{SCHOLAR}\n{MISSED_MATE}", encoding="utf-8")
    assert main(["analyse", "in.pgn", "--depth", "5", "--resume", *OUTPUTS]) == 1
    assert "see game 2" in capsys.readouterr().err and Path("out.pgn").read_text(encoding="utf-8") == first


@pytest.mark.skipif(ON_WINDOWS, reason="needs a POSIX shell")
def test_a_full_disk_and_a_closed_stderr_lose_no_finished_game():
    Path("in.pgn").write_text(LOST_QUEEN * 20)
    script = 'ulimit -f 4; "$@" in.pgn --depth 1 --output out.pgn 2>&1 | true'
    subprocess.run(["bash", "-c", script, "-", *COMMAND], check=True)
    text = Path("out.pgn").read_text()
    assert 1 < text.count("[Event") < 20 and text.endswith("0-1\n\n") and files() == ["in.pgn", "out.pgn"]


def test_a_killed_report_can_be_resumed(capsys):
    quick = '[FEN "7k/8/8/8/8/8/8/K7 w - - 0 1"]\n\n*\n\n'
    Path("in.pgn").write_text(quick + LOST_QUEEN)
    with subprocess.Popen([*COMMAND, "in.pgn", "--time", "500", "--html", "r.html"], stderr=subprocess.PIPE) as process:
        process.stderr.readline()
        process.kill()
    assert files() == ["in.pgn", "r.html.unfinished.pgn"]
    Path("in.pgn").write_text(2 * quick)
    assert main(["analyse", "in.pgn", "--time", "500", "--html", "r.html", "--resume"]) == 0
    assert "1 of them earlier" in capsys.readouterr().err and files() == ["in.pgn", "r.html"]


def test_standard_input_is_read_in_the_given_encoding():
    game = '[White "Белый"]\n[Result "0-0"]\n\n1. e4 0-0'.encode("koi8-r")
    done = subprocess.run([*COMMAND, "-", "--depth", "1", "--encoding", "koi8-r"], input=game, capture_output=True)
    assert '[White "Белый"]' in done.stdout.decode() and '[Result "0-0"]' in done.stdout.decode()
