"""What release 0.1.0 promised. That release wrote every file in data/, so never write one again with newer code."""

import json
import lzma
import shutil
from pathlib import Path

import pytest

from lancehead.ui.cli.main import main

DATA = Path(__file__).parent / "data"


@pytest.fixture
def stored(tmp_path, monkeypatch):
    """A working folder with the user's files, as the release left them."""
    shutil.copytree(DATA, tmp_path, dirs_exist_ok=True)
    (tmp_path / "weights.txt").write_bytes(lzma.decompress((DATA / "weights.txt.xz").read_bytes()))
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture(scope="session")
def promised():
    """The release's commands, flags, JSON keys and UCI options. Adding to them breaks nothing."""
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
