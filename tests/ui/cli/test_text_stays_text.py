"""Nothing in a file can steer the terminal, and no flag's value is dropped without a word."""

from pathlib import Path

import pytest

from lancehead.errors import printable, visible
from lancehead.ui.cli.main import build_parser, main

STEERING = "a\x1b]0;title\x07\x9b2J\u202ez"
SHOWN = r"a\x1b]0;title\x07\x9b2J\u202ez"
GAME = f'[White "{STEERING}"]\n[Black "B"]\n[Result "1-0"]\n\n1. e4 {{{STEERING}}} e5 1-0\n'
POSITION = f'k7/8/1K6/8/8/8/8/7R w - - bm Rh8#; id "{STEERING}";\n'


@pytest.mark.parametrize(
    ("command", "content"),
    [
        ("solve input --depth 1 --engine in-process", POSITION),
        ("analyse input --depth 1", POSITION),
        ("analyse input --depth 1 --player B", GAME),
        ("ratings input", GAME),
        ("book build input --output book", GAME + f'\n[Variant "{STEERING}"]\n\n1. e4 *'),
    ],
)
def test_control_characters_are_spelt_out(compiled, tmp_path, monkeypatch, capsys, command, content):
    monkeypatch.chdir(tmp_path)
    Path("input").write_text(content, encoding="utf-8")
    assert main(command.split()) == 0
    printed = "".join(capsys.readouterr())
    assert SHOWN in printed and not set(printed) & set("\x1b\x07\x9b\u202e")


def test_ordinary_text_is_left_alone():
    assert visible(text := "Réti ♞\t小島\u3000慎也\nnext") == text
    assert printable("one\r\ntwo\u2028three\x1b") == r"one  two three\x1b"


def test_a_flag_that_is_given_twice(capsys):
    def parsed(line):
        return build_parser("tune").parse_args(["tune", "--list", *line.split()])

    assert parsed("--parameters a b --parameters c").parameters == ["a", "b", "c"]
    assert parsed("--games 1 --games 2").games == 2
    assert parsed("--tc 1 --tc 2").tc == "2" and "'2' takes the place of '1'" in capsys.readouterr().err
    with pytest.raises(SystemExit):
        parsed("--openings a.pgn --openings b\x1b.pgn")
    assert r"one file, not both a.pgn and b\x1b.pgn" in capsys.readouterr().err
