import subprocess
import sys

import pytest

from lancehead.ui.cli import perft
from lancehead.ui.cli.main import main


def test_memory_that_runs_out_at_work_is_one_line(monkeypatch, capsys):
    monkeypatch.setattr(perft, "run", lambda args: bytes(1 << 62))
    assert main(["perft", "1"]) == 1
    assert capsys.readouterr().err == "lancehead: out of memory\n"


@pytest.mark.skipif(sys.platform != "linux", reason="other systems ignore the limit")
def test_so_is_memory_that_cannot_hold_the_libraries():
    command = ["sh", "-c", 'ulimit -v 90000; exec "$0" -m lancehead perft 1', sys.executable]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 1
    assert done.stderr.startswith("lancehead: out of memory") and done.stderr.count("\n") == 1
