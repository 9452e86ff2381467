import sys

import pytest

from lancehead.errors import InputError
from lancehead.players.command import command_words


@pytest.mark.parametrize(
    ("pattern", "arguments"), [("{}", []), ('"{}" -x "a b"', ["-x", "a b"]), ("{} #1 $HOME", ["#1", "$HOME"])]
)
def test_a_path_with_spaces(tmp_path, pattern, arguments):
    (program := tmp_path / "my engine.exe").touch(0o755)
    assert command_words(pattern.format(program)) == [str(program), *arguments]


def test_lancehead_needs_no_path(monkeypatch):
    monkeypatch.setenv("PATH", "")
    assert command_words("lancehead uci") == [sys.executable, "-m", "lancehead", "uci"]


@pytest.mark.parametrize(("command", "cause"), [(" ", "empty"), ('"open', "quotation"), ("no-such x", "no such")])
def test_bad_commands(command, cause):
    with pytest.raises(InputError, match=cause):
        command_words(command)
