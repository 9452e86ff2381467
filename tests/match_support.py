"""Helpers for the tests of `lancehead match` and `lancehead solve`."""

import json
import os
import shlex
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import chess.pgn
import psutil

from lancehead.ui.cli.main import main

MOCK = Path(__file__).with_name("mock_engine.py")


def mock(*arguments):
    return shlex.join([sys.executable, str(MOCK), *map(str, arguments)])


def short_games(*arguments):
    """Arguments for a match whose games the first engine wins by adjudication, after six plies."""
    return [mock("--score", "cp 900", *arguments), mock("--score", "cp -900", *arguments), "--resign", 500]


def run_json(capsys, *arguments):
    status = main([*map(str, arguments), "--json"])
    output = capsys.readouterr()
    assert status == 0, output.err
    return json.loads(output.out)


def refusal(capsys, *arguments):
    assert main(list(map(str, arguments))) == 1
    return capsys.readouterr().err.splitlines()[-1]


def games_in(path):
    with path.open(encoding="utf-8") as stream:
        games = list(iter(lambda: chess.pgn.read_game(stream), None))
    assert not any(game.errors for game in games)
    return games


def rounds_in(path):
    return sorted(game.headers["Round"] for game in games_in(path))


def all_rounds(games):
    return sorted(f"{pair + 1}.{game}" for pair in range(games // 2) for game in (1, 2))


def saved_games(path):
    return path.read_bytes().count(b"[Event ") if path.exists() else 0


def wait_until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.02)


def is_alive(pid):
    with suppress(psutil.NoSuchProcess):
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    return False


def living_engines(log):
    return [path.name for path in log.iterdir() if is_alive(int(path.name))]


def searches_begun(log):
    return sum(path.read_text().count("\ngo ") for path in log.iterdir())


@contextmanager
def piped(data):
    """Standard input is a pipe that holds these few bytes."""
    reader, writer = os.pipe()
    os.write(writer, data)
    os.close(writer)
    original = os.dup(0)
    os.dup2(reader, 0)
    try:
        yield Path("-")
    finally:
        os.dup2(original, 0)
        os.close(original)
        os.close(reader)


@contextmanager
def background(module, *arguments, **options):
    command = [sys.executable, "-m", module, *map(str, arguments)]
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
    with subprocess.Popen(command, text=True, start_new_session=True, **options) as process:
        try:
            yield process
        finally:
            process.kill()
