"""Every output of every command obeys the one rule. The parsers are walked, so a new command cannot be missed."""

import argparse
import os
import shlex
from pathlib import Path

import pytest

from lancehead.files.outputs import Output, claim
from lancehead.ui.cli.main import COMMANDS, build_parser, main
from match_support import background, refusal, wait_until

# A command line that would run, for each command that writes. The output under test is added to it.
COMMAND_LINES = {
    "analyse": "games.pgn --depth 1",
    "book build": "games.pgn",
    "learn fit": "games.pgn --holdout held.pgn --start weights.txt",
    "learn generate": "--positions 1 --openings games.pgn",
    "learn network": "games.pgn --holdout held.pgn",
    "learn selfplay": "--games 1 --openings games.pgn --option EvalFile=weights.txt",
    "match": "in-process in-process --games 1 --depth 1 --openings games.pgn --option2 EvalFile=weights.txt",
    "play": "",
    "tournament": "in-process in-process --games 1 --depth 1 --openings games.pgn --option1 EvalFile=weights.txt",
    "tree": "tictactoe --depth 1",
    "tune": "--games 0 --openings games.pgn --option EvalFile=weights.txt",
}
NEED_AN_OUTPUT = ("learn network", "tune")
# The paths that are only read. Any other must be declared with `add_output`.
ONLY_READ = {"games", "suite", "data", "holdout", "near", "openings", "teacher", "weights", "book", "show"}
FOLDERS = {("tablebase generate", "output")}  # they claim their files themselves, and are tested below
INPUTS = {
    "games.pgn": "1. e4 e5 *\n",
    "held.pgn": "1. d4 d5 *\n",
    "weights.txt": "lancehead-weights 2\ntempo 20/20\n",
}
NOTES = "Things to study: the Lucena position.\n"


def leaves(parser):
    branches = [action for action in parser._actions if isinstance(action, argparse._SubParsersAction)]
    children = [child for action in branches for child in action.choices.values()]
    return [leaf for child in children for leaf in leaves(child)] if children else [parser]


PARSERS = {
    leaf.prog.removeprefix("lancehead "): leaf
    for command in COMMANDS
    for leaf in leaves(build_parser(command))
    if leaf.prog.split()[1] == command
}
OUTPUTS = [(name, output.dest) for name, parser in PARSERS.items() for output in parser.get_default("outputs") or ()]
each_output = pytest.mark.parametrize(("command", "dest"), OUTPUTS)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch, compiled):
    monkeypatch.chdir(tmp_path)
    for name, text in INPUTS.items():
        Path(name).write_text(text)


def line(command, dest, path, *flags):
    """With those of `flags` that the command has."""
    others = ["--output", "other.out"] if command in NEED_AN_OUTPUT and dest != "output" else []
    known = [flag for flag in flags if flag in PARSERS[command]._option_string_actions]
    return [*command.split(), *shlex.split(COMMAND_LINES[command]), f"--{dest}", path, *others, *known]


def contents():
    return {str(path): path.read_bytes() for path in Path().rglob("*") if path.is_file()}


@pytest.mark.parametrize("command", PARSERS)
def test_every_path_is_an_input_or_a_declared_output(command):
    for action in PARSERS[command]._actions:
        if (action.type is Path or action.dest == "output") and action.dest not in ONLY_READ:
            assert (command, action.dest) in {*OUTPUTS, *FOLDERS}, "declare it with add_output, or add it to ONLY_READ"


@each_output
@pytest.mark.parametrize("flags", [[], ["--resume"]], ids=["afresh", "resuming"])
def test_a_file_of_another_kind_stays(capsys, command, dest, flags):
    Path("notes.svg").write_text(NOTES)
    before = contents()
    assert "notes.svg" in refusal(capsys, *line(command, dest, "notes.svg", *flags))
    assert contents() == before


@each_output
def test_an_input_is_never_an_output(capsys, command, dest):
    for name in filter(COMMAND_LINES[command].count, INPUTS):
        os.link(name, link := f"link to {name}")
        before = contents()
        for path in (name, link):
            assert "also an input" in refusal(capsys, *line(command, dest, path, "--overwrite"))
        assert contents() == before


@each_output
def test_a_second_run_is_refused_at_once(capsys, command, dest):
    with claim([Output(Path("taken.svg").absolute(), may_exist=False)]):
        assert "another run is writing" in refusal(capsys, *line(command, dest, "taken.svg", "--overwrite"))
    assert contents().keys() == INPUTS.keys()


@each_output
def test_a_name_that_cannot_be_written_is_refused_at_once(capsys, command, dest):
    Path("folder.svg").mkdir()
    assert "this is a folder" in refusal(capsys, *line(command, dest, "folder.svg", "--overwrite"))
    assert "nowhere" in refusal(capsys, *line(command, dest, "nowhere/new.svg"))


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such modes")
@pytest.mark.parametrize(("command", "dest"), [("tree", "html"), ("book build", "output"), ("tune", "openbench")])
def test_overwrite_replaces_a_file_but_not_its_mode(command, dest):
    (path := Path("notes.txt")).write_text(NOTES)
    path.chmod(0o640)
    assert main(line(command, dest, path.name, "--overwrite")) == 0
    assert b"Lucena" not in path.read_bytes() and path.stat().st_mode & 0o777 == 0o640


def test_two_outputs_cannot_share_a_file(capsys):
    assert "a file of its own" in refusal(capsys, *line("tune", "openbench", "./other.out"))


def test_a_claim_holds_between_processes_and_dies_with_its_own(capsys):
    """The first run is under way, with nothing written yet, when the second starts."""
    slow = ["match", "in-process", "in-process", "--time", "100", "--pgn", "page.html"]
    with background("lancehead", *slow) as first:
        wait_until(Path("page.html").exists)
        assert "another run is writing" in refusal(capsys, *line("tree", "html", "page.html", "--overwrite"))
        first.kill()
        first.wait()
    assert main(line("tree", "html", "page.html")) == 0
    assert contents().keys() == {"page.html", *INPUTS}


def test_a_folder_of_tables_replaces_only_tables(capsys):
    words = ["tablebase", "generate", "--output", "."]
    Path("KRvK.dtm").write_text(NOTES)
    assert "KRvK.dtm: this file exists" in refusal(capsys, *words)
    assert contents().keys() == {"KRvK.dtm", *INPUTS}
    with claim([Output(Path("KQvK.dtm"), may_exist=False)]):
        assert "another run is writing" in refusal(capsys, *words, "--overwrite")
    assert main([*words, "--overwrite"]) == main(words) == 0
