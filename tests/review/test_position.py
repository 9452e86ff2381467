import json
import re
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from lancehead.ui.cli.main import main
from reviewing import COMMAND, hear_ctrl_c

BACK_RANK = "3r2k1/5ppp/8/8/8/8/4RPPP/4R1K1 w - -"


def test_a_position_is_shown_in_san_as_it_deepens(capsys):
    assert main(["analyse", "r3k3/8/8/8/8/8/5PPP/6K1", "b", "--depth", "4", "--lines", "2"]) == 0
    out = capsys.readouterr().out
    assert re.findall(r"^ +(\d) +\d+\.\d\d ", out, re.MULTILINE) == list("11223344")
    assert out.endswith("Best move: Ra1# (#-1)\n")


def test_a_chess960_position_may_castle(capsys):
    assert main(["analyse", "k7/8/8/8/8/8/8/1R4KR w K", "--chess960", "--depth", "1", "--lines", "99"]) == 0
    assert "1. O-O" in capsys.readouterr().out


def test_a_finished_position_is_named(capsys):
    assert main(["analyse", "7k/5Q2/8/8/8/8/8/K7 b"]) == 0
    assert capsys.readouterr().out.endswith("Black is stalemated.\n")


def test_the_table_has_chances_and_nodes(capsys):
    assert main(["analyse", BACK_RANK, "--depth", "6", "--option", "MultiPV=1"]) == 0
    assert re.search(r"#2 +100% +[\d,]+  1\. Re8\+ Rxe8 2\. Rxe8#\n\nBest move", capsys.readouterr().out)


def test_chosen_moves_are_compared(capsys):
    fen = "r1bqkbnr/pppp1ppp/2n5/4p2Q/2B1P3/8/PPPP1PPP/RNB1K1NR b KQkq - 3 3"
    assert main(["analyse", fen, "--depth", "4", "--moves", "3...Nf6??,g7g6"]) == 0
    assert "Nf6 (#1): blunder. Allows mate in 1: Qxf7#.\nBest of these: g6" in capsys.readouterr().out
    assert main(["analyse", fen, "--moves", "Ke6"]) == 1
    assert "'Ke6' is not a legal move" in capsys.readouterr().err


@pytest.mark.parametrize(("length", "verdict"), [("2", "Mate in 2."), ("1", "No mate in 1 was found.")])
def test_a_mate_is_sought(capsys, length, verdict):
    assert main(["analyse", f'{BACK_RANK} bm Re8+; id "x";', "--mate", length, "--nodes", "20000"]) == 0
    assert verdict in capsys.readouterr().out


def test_a_file_of_positions_is_told_by_its_content(capsys):
    Path("suite.txt").write_text(f'# mates\n{BACK_RANK} id "first";\n7k/5Q2/8/8/8/8/8/K7 b - -\n')
    assert main(["analyse", "suite.txt", "--depth", "6", "--lines", "1", "--json"]) == 0
    first, second = map(json.loads, capsys.readouterr().out.splitlines())
    assert (first["id"], first["lines"][0]["san"], second["lines"]) == ("first", ["Re8+", "Rxe8", "Rxe8#"], [])


def test_a_tablebase_win_is_called_that(capsys, test_data):
    tables = f"SyzygyPath={test_data / 'syzygy'}"
    assert main(["analyse", "8/8/2k5/2r5/8/8/8/K2Q4 w", "--depth", "2", "--lines", "1", "--option", tables]) == 0
    out = capsys.readouterr().out
    assert "TB win" in out and out.endswith("(tablebase win for White)\n") and "199" not in out


@pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal")
def test_an_endless_search_answers_after_ctrl_c():
    command = [*COMMAND, "startpos", "--infinite"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, preexec_fn=hear_ctrl_c) as process:
        next(line for line in process.stdout if line.startswith("    3 "))
        process.send_signal(signal.SIGINT)
        assert process.stdout.read().splitlines()[-1].startswith("Best move: ")
        assert process.wait() == 0


@pytest.mark.parametrize(
    "words",
    [
        ["1. d4 Nf6 2. c4"],
        ["1.d4", "Nf6", "2.c4"],
        ["d4, Nf6, c4"],
        ["d2d4 g8f6 c2c4"],
        ["1. d4 {so}\n1... Nf6 2. c4! *"],
    ],
)
def test_pasted_moves_lead_to_a_position(capsys, words):
    assert main(["analyse", *words, "--depth", "1", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["fen"] == "rnbqkb1r/pppppppp/5n2/8/2PP4/8/PP2PPPP/RNBQKBNR b KQkq - 0 2"


@pytest.mark.parametrize("words", [["1. f3 e5 2. g4 Qh4#"], ["1. f3 e5 2. g4 0-1"], ["f3 e5 g4", "--output", "o.pgn"]])
def test_a_pasted_game_is_reviewed(capsys, words):
    assert main(["analyse", *words, "--depth", "3"]) == 0
    assert "Allows mate in 1: Qh4#." in (capsys.readouterr().out or Path("o.pgn").read_text())


@pytest.mark.parametrize(
    ("source", "message"),
    [("1. e4 e5 2. Ke3", "illegal move 2. Ke3"), ("e4.pgn", "e4.pgn: "), ("1. e4 * 1. d4 *", "2 games")],
)
def test_moves_that_cannot_be_read_are_refused(capsys, source, message):
    assert main(["analyse", source]) == 1
    assert message in capsys.readouterr().err


def test_a_single_move_is_judged_against_the_best(capsys):
    assert main(["analyse", "1. f3 e5", "--depth", "4", "--moves", "2. g4"]) == 0
    assert re.search(r"\ng4 \(#-1\): blunder\. Allows mate in 1: Qh4#\.\nBest move: (?!g4)", capsys.readouterr().out)
    assert main(["analyse", BACK_RANK, "--depth", "6", "--moves", "h3", "--json"]) == 0
    answer = json.loads(capsys.readouterr().out)
    [line] = answer["lines"]
    assert (line["san"][0], line["verdict"]["kind"], answer["best"]["san"][0]) == ("h3", "missed mate", "Re8+")
    assert main(["analyse", BACK_RANK, "--depth", "6", "--moves", "Re8"]) == 0
    assert capsys.readouterr().out.endswith("Best move: Re8+ (#2)\n")


def test_a_mate_is_sought_only_among_the_moves_given(capsys):
    assert main(["analyse", BACK_RANK, "--moves", "h3", "--mate", "2", "--nodes", "5000"]) == 0
    assert "No mate in 2 was found." in capsys.readouterr().out
