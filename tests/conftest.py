import os
import shutil
import signal
from pathlib import Path

import pytest

from lancehead.native import machine_code

os.environ.pop("PYTHONUNBUFFERED", None)  # it would hide a missing flush
signal.signal(signal.SIGINT, signal.default_int_handler)  # a shell's background job starts with Ctrl-C ignored


@pytest.fixture(scope="session")
def test_data():
    """The folder of suites, openings, books and tablebases that LANCEHEAD_TEST_DATA names."""
    if not (folder := os.environ.get("LANCEHEAD_TEST_DATA")):
        pytest.skip("LANCEHEAD_TEST_DATA is not set")
    return Path(folder)


@pytest.fixture(scope="session")
def stockfish():
    if not (path := shutil.which("stockfish") or shutil.which("stockfish", path="/usr/games")):
        pytest.skip("Stockfish is not installed")
    return path


@pytest.fixture(scope="session")
def compiled():
    """Makes the entry functions callable, and leaves the cache warm for engine processes."""
    machine_code.load()


@pytest.fixture
def log(tmp_path):
    """A folder in which each mock engine leaves its input, under its process id."""
    folder = tmp_path / "engine logs"
    folder.mkdir()
    return folder


@pytest.fixture
def pgn(tmp_path):
    return tmp_path / "games.pgn"
