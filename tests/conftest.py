import os
import signal
from importlib import import_module
from pathlib import Path

import pytest

from lancehead.files.progress import show_on
from lancehead.native import machine_code
from lancehead.ui.progress import StderrDisplay
from peers import lacking, program

show_on(StderrDisplay())  # as any command does, so that no test depends on one having run before it
os.environ.pop("PYTHONUNBUFFERED", None)  # it would hide a missing flush
signal.signal(signal.SIGINT, signal.default_int_handler)  # a shell's background job starts with Ctrl-C ignored


class OptionalPath(type(Path())):
    """Skips the test that asks for a missing file, so that part of the data is enough."""

    def __truediv__(self, name):
        if not (path := super().__truediv__(name)).exists():
            lacking(f"there is no {path}")
        return path


@pytest.fixture(scope="session")
def test_data():
    """The folder of suites, openings, books and tablebases that LANCEHEAD_TEST_DATA names."""
    if not (folder := os.environ.get("LANCEHEAD_TEST_DATA")):
        lacking("LANCEHEAD_TEST_DATA is not set")
    return (Path if os.environ.get("CI") else OptionalPath)(folder).absolute()


@pytest.fixture(scope="session")
def stockfish():
    return program("stockfish")


@pytest.fixture(scope="session")
def chromium():
    return program("chromium")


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


@pytest.fixture
def script(monkeypatch):
    """Imports a script of bench/, which expects its own folder on the path."""
    monkeypatch.syspath_prepend(Path(__file__).parents[1] / "bench")
    return import_module
