import shlex
import sys

import pytest

from lancehead.errors import InputError
from lancehead.lab.players.command import command_words
from match_support import MOCK, run_json


@pytest.mark.parametrize(
    ("pattern", "arguments"), [("{}", []), ('"{}" -x "a b"', ["-x", "a b"]), ("{} #1 $HOME", ["#1", "$HOME"])]
)
def test_a_path_with_spaces(tmp_path, pattern, arguments):
    (program := tmp_path / "my engine.exe").touch(0o755)
    assert command_words(pattern.format(program)) == [str(program), *arguments]


def test_lancehead_needs_no_path(monkeypatch):
    monkeypatch.setenv("PATH", "")
    assert command_words("lancehead uci") == [sys.executable, "-P", "-m", "lancehead", "uci"]


@pytest.mark.parametrize(("command", "cause"), [(" ", "empty"), ('"open', "quotation"), ("no-such x", "no such")])
def test_bad_commands(command, cause):
    with pytest.raises(InputError, match=cause):
        command_words(command)


def test_no_child_imports_from_the_current_folder(compiled, capsys, tmp_path, monkeypatch):
    for module in ("chess", "signal", "socket", "pickle", "subprocess"):
        (tmp_path / f"{module}.py").write_text("open('harm', 'w'); raise SystemExit(9)")
    (tmp_path / "suite.epd").write_text("k7/8/1K6/8/8/8/8/7R w - - dm 1;")
    monkeypatch.chdir(tmp_path)
    assert run_json(capsys, "solve", "suite.epd", "--depth", 2)["solved"] == 1
    assert not (tmp_path / "harm").exists()


def test_an_engine_that_is_a_script_still_finds_its_own_modules(capsys, tmp_path):
    (tmp_path / "brain.py").write_text(MOCK.read_text())
    (tmp_path / "engine.py").write_text("import brain; brain.main()")
    (suite := tmp_path / "suite.epd").write_text("k7/8/1K6/8/8/8/8/7R w - - bm Rh8;")
    engine = shlex.join([sys.executable, str(tmp_path / "engine.py"), "--move", "h1h8"])
    assert run_json(capsys, "solve", suite, "--engine", engine)["solved"] == 1
