"""A resumed run goes by what its weights, books and programs hold, and not by where they lie."""

import os
import shutil
import sys
from pathlib import Path

import pytest

from lancehead.ui.cli.main import main
from match_support import MOCK, refusal

pytestmark = pytest.mark.usefixtures("compiled")
QUICK = "--nodes 50 --concurrency 1 --option Hash=1"
RUNS = {
    "match": f"match in-process in-process --resign 100 --pgn run {QUICK}",
    "tournament": f"tournament in-process in-process in-process --resign 100 --pgn run {QUICK}",
    "tune": f"tune --resign 100 --output run {QUICK}",
    "selfplay": f"learn selfplay --engine in-process --output run {QUICK}",
}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write_weights(name, tempo):
    Path(name).write_text(f"lancehead-weights 2\n# saved as {name}\ntempo {tempo}/{tempo}\n")


def write_book(name, moves):
    Path("games.pgn").write_text(f"1. {moves} *")
    assert main(["book", "build", "games.pgn", "--output", name]) == 0


@pytest.mark.parametrize("run", RUNS.values(), ids=RUNS)
@pytest.mark.parametrize(
    ("option", "write", "first", "second", "setting"),
    [("EvalFile", write_weights, 20, 21, "evaluation"), ("BookFile", write_book, "e4", "d4", "files")],
    ids=["weights", "book"],
)
def test_content_counts_and_the_path_does_not(capsys, run, option, write, first, second, setting):
    def words(name, games):
        return [*run.split(), "--option", f"{option}={name}", "--games", games, "--resume"]

    write("here", first)
    assert main(words("here", "1")) == 0
    before = Path("run").read_bytes()
    write("here", second)
    assert f"other settings ({setting})" in refusal(capsys, *words("here", "3"))
    assert Path("run").read_bytes() == before
    write("there", first)
    assert main(words("there", "1")) == 0
    assert "cannot be checked" not in capsys.readouterr().err


@pytest.mark.skipif(os.name == "nt", reason="the engine is a shell script")
def test_a_rebuilt_engine_is_another_engine(capsys):
    (engine := Path("engine")).write_text(f'#!/bin/sh\nexec "{sys.executable}" "{MOCK}" --score "cp 900"\n')
    engine.chmod(0o755)
    words = ["match", "./engine", "in-process", "--depth", "1", "--games", "1", "--pgn", "run", "--resume"]
    assert main(words) == main(words) == 0
    engine.write_text(engine.read_text().replace("900", "901"))
    assert "other settings (program)" in refusal(capsys, *words)


def test_weights_that_an_engine_process_refuses_stop_the_match(capsys):
    shutil.copy(MOCK, "weights.txt")
    words = ["match", "lancehead", "in-process", "--depth", "1", "--games", "1", "--option1", "EvalFile=weights.txt"]
    assert "not a weights file" in refusal(capsys, *words)


def test_a_file_of_zeros_is_not_taken_for_a_torn_run(capsys):
    Path("run").write_bytes(content := bytes(1 << 20) + b"the rest of a disk image")
    for run in (*RUNS.values(), "learn generate --positions 1 --output run"):
        assert "run" in refusal(capsys, *run.split(), "--resume")
        assert Path("run").read_bytes() == content
