import subprocess
import sys
from pathlib import Path

SCRIPT = Path(__file__).parents[2] / "bench" / "endings.py"


def test_draws_are_seen_and_hard_wins_are_won(compiled, test_data):
    command = [sys.executable, SCRIPT, test_data / "syzygy", "--draws", "16", "--wins", "2", "--win-nodes", "200"]
    ran = subprocess.run(command, capture_output=True, text=True, check=False)
    assert ran.stdout.splitlines() == ["Draws scored above 1.00: 0 of 16", "Wins not won: 0 of 2"], ran.stderr
