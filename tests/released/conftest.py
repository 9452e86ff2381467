"""What the releases promised. Each folder of data/ is named for the commit that wrote it: never write it again."""

import json
import lzma
import shutil
from pathlib import Path

import pytest

from lancehead.ui.cli.main import main

DATA = Path(__file__).parent / "data"


@pytest.fixture
def stored(tmp_path, monkeypatch):
    """A working folder with the user's files, as the releases left them. Those kept compressed are there both ways."""
    for path in DATA.glob("*/*"):
        shutil.copy(path, tmp_path)
        if path.suffix == ".xz":
            (tmp_path / path.stem).write_bytes(lzma.decompress(path.read_bytes()))
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture(scope="session")
def promised():
    """The released commands, flags, JSON keys and UCI options. Adding to them breaks nothing."""
    return json.loads((DATA / "surface.json").read_text())


@pytest.fixture
def lancehead(compiled, capsys):
    """Runs a command that must succeed, and returns what it printed."""

    def run(*words):
        try:
            status = main(words)
        except SystemExit as exit_:  # as after --help
            status = exit_.code
        printed = capsys.readouterr()
        assert status == 0, printed.err
        return printed

    return run
