import pytest


@pytest.fixture
def log(tmp_path):
    """A folder in which each mock engine leaves its input, under its process id."""
    folder = tmp_path / "engine logs"
    folder.mkdir()
    return folder


@pytest.fixture
def pgn(tmp_path):
    return tmp_path / "games.pgn"
