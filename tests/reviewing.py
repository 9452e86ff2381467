"""What the tests of `lancehead analyse` share."""

import io
import json
import signal
import sys
from pathlib import Path

import chess.pgn

from lancehead.ui.cli.main import main

SCHOLAR = """[White "Müller"]
[Source "club"]

{ Before } 1. e4 { [%clk 0:05:00] [%eval 9.99] usual } 1... e5 $14 ( 1... c5 { sharper } 2. Nf3 )
2. Bc4 Nc6 3. Qh5 Nf6 { oops } 4. Qxf7# 1-0
"""
LOST_QUEEN = "1. e4 e5 2. Qh5 Nc6 3. Qxe5+ Nxe5 0-1\n"
MISSED_MATE = '[FEN "3r2k1/5ppp/8/8/8/8/4RPPP/4R1K1 w - - 0 30"]\n\n30. h3 h6 *\n'
BROKEN = '[Event "torn"]\n\n1. e4 e5 2. Ke3 { precious } 1-0'
OUTPUTS = ("--output", "out.pgn", "--html", "out.html")
COMMAND = [sys.executable, "-m", "lancehead", "analyse"]


def hear_ctrl_c():
    """A shell's background jobs ignore it, and so would their children."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


def analyse(text, *more):
    Path("in.pgn").write_text(text, encoding="utf-8")
    assert main(["analyse", "in.pgn", "--depth", "5", "--overwrite", *OUTPUTS, *more]) == 0
    return Path("out.pgn").read_text(encoding="utf-8")


def as_json(capsys, text, *more):
    analyse(text, "--json", *more)
    return json.loads(capsys.readouterr().out)


def first_game(text):
    game = chess.pgn.read_game(io.StringIO(text))
    assert not game.errors
    return game
