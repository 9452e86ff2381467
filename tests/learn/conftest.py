import subprocess

import pytest

from lancehead.ui.cli.main import main
from peers import lacking


@pytest.fixture(scope="session")
def teacher(stockfish, tmp_path_factory):
    folder = tmp_path_factory.mktemp("teacher")
    subprocess.run([stockfish], input=b"export_net teacher.nnue\n", cwd=folder, capture_output=True, check=True)
    if not (folder / "teacher.nnue").exists() or (folder / "teacher.nnue").stat().st_size != 47_001_499:
        lacking("this Stockfish is not 15.1")
    return folder / "teacher.nnue"


@pytest.fixture(scope="session")
def records(compiled, tmp_path_factory):
    """Labelled by the engine's own search."""
    path = tmp_path_factory.mktemp("records") / "games.records"
    words = ["--positions", "20000", "--depth", "1", "--concurrency", "1", "--output", str(path)]
    assert main(["learn", "generate", *words]) == 0
    return path
