import json
import subprocess
import sys
from pathlib import Path

SCRIPT = Path(__file__).parents[2] / "tools" / "fit_instinct.py"


def test_what_people_play_gains_appeal(pgn, tmp_path):
    pgn.write_text('[WhiteElo "1500"]\n\n1. h4 *\n\n' * 30)
    command = [sys.executable, SCRIPT, pgn, "--output", tmp_path / "instinct.json"]
    assert "played in 100.0%" in subprocess.run(command, capture_output=True, text=True, check=True).stdout
    weights = json.loads((tmp_path / "instinct.json").read_text())
    assert weights["opening pawn to h4"] > 1 > 0 > weights["opening pawn to e4"]
