import subprocess
from contextlib import ExitStack

import pytest

from lancehead.learn.data.corpus import open_corpus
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


@pytest.fixture
def corpus(records):
    with ExitStack() as files:
        yield open_corpus([records], None, files)
