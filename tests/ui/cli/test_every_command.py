"""What holds for all commands: help with an example that parses, and one line for a file that cannot be read."""

import argparse
import shlex
import sys
from pathlib import Path

import pytest

from lancehead.ui.cli.main import COMMANDS, build_parser, main

ENGINE = f'"{sys.executable}" -m lancehead'
READERS = [
    ["analyse", "{}"],
    ["book", "build", "{}", "--output", "new.bin"],
    ["book", "show", "--book", "{}"],
    ["eval", "--weights", "{}"],
    ["learn", "fit", "{}", "--output", "new.txt"],
    ["learn", "fit", "data.txt", "--output", "new.txt", "--start", "{}"],
    ["learn", "fit", "data.txt", "--output", "new.txt", "--holdout", "{}"],
    ["match", ENGINE, ENGINE, "--depth", "1", "--games", "2", "--openings", "{}"],
    ["perft", "{}"],
    ["solve", "{}"],
]


def with_descendants(parser):
    yield parser
    for action in parser._actions:
        if isinstance(action, argparse._SubParsersAction):
            for child in action.choices.values():
                yield from with_descendants(child)


@pytest.mark.parametrize("command", COMMANDS)
def test_help_has_an_example_that_parses(command):
    root = build_parser(command)
    for parser in (root, *(each for each in with_descendants(root) if each.prog.split()[1:2] == [command])):
        examples = parser.format_help().partition("example:")[2].replace("\\\n", " ").strip().splitlines()
        assert any(example.strip().startswith(parser.prog.removesuffix(" uci")) for example in examples), parser.prog
        for words in (shlex.split(example, comments=True) for example in examples):
            if words[:1] == ["lancehead"] and words[1:]:
                build_parser(words[1]).parse_args(words[1:])
        assert all(action.help for action in parser._actions if action.option_strings), parser.prog


@pytest.mark.parametrize("trouble", ["missing", "folder", "binary"])
@pytest.mark.parametrize("words", READERS, ids=lambda words: " ".join(word for word in words if word != ENGINE))
def test_a_file_that_cannot_be_read_gets_one_line(words, trouble, tmp_path, monkeypatch, capsys, compiled):
    monkeypatch.chdir(tmp_path)
    Path("data.txt").write_text("4k3/8/8/8/8/8/4P3/4K3 w - - 0 1 | 100 | 1.0\n")
    Path("folder.x").mkdir()
    Path("binary.x").write_bytes(bytes(range(255)))
    assert main([f"{trouble}.x" if word == "{}" else word for word in words]) != 0
    [line] = [line for line in capsys.readouterr().err.splitlines() if line and "%|" not in line]  # not progress bars
    assert f"{trouble}.x" in line
