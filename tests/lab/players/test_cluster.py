"""Matches on a Dask cluster that lives on the loopback interface, with no dashboard."""

import json
import subprocess
from contextlib import ExitStack

import pytest

from match_support import (
    all_rounds,
    background,
    living_engines,
    rounds_in,
    saved_games,
    searches_begun,
    short_games,
    wait_until,
)

pytest.importorskip("distributed")

LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
QUIET = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    """The scheduler's address, then its process and two workers'. The tests below use them up, in order."""
    folder = tmp_path_factory.mktemp("cluster")
    card = folder / "scheduler.json"
    with ExitStack() as stack:
        scheduler = background("dask", "scheduler", *LOOPBACK, "--port", 0, "--scheduler-file", card, **QUIET)
        processes = [stack.enter_context(scheduler)]
        wait_until(lambda: card.exists() and card.read_text().rstrip().endswith("\n}"))
        address = json.loads(card.read_text())["address"]
        for _ in range(2):
            options = ["--nthreads", 1, "--no-nanny", "--local-directory", folder]
            processes.append(stack.enter_context(background("dask", "worker", address, *LOOPBACK, *options, **QUIET)))
        yield address, *processes


def match(address, *arguments):
    return background("lancehead", "match", *arguments, "--depth", 1, "--scheduler", address)


def test_tuning_on_a_cluster(cluster, tmp_path, compiled):
    arguments = ["--games", 8, "--nodes", 100, "--resign", 100, "--output", tmp_path / "run", "--json"]
    with background("lancehead", "tune", *arguments, "--scheduler", cluster[0]) as process:
        output, errors = process.communicate()
    assert process.returncode == 0, errors
    assert json.loads(output)["games"] == 8


def test_a_killed_client_leaves_no_engine(cluster, log):
    with match(cluster[0], *short_games("--log", log, "--fault", "hang")):
        wait_until(lambda: searches_begun(log))
    wait_until(lambda: not living_engines(log), seconds=20)


def test_an_error_on_a_worker_is_one_line(cluster):
    with match(cluster[0], "no-such-engine", "no-such-engine") as runner:
        errors = runner.communicate(timeout=60)[1]
    assert errors.splitlines()[-1].startswith("lancehead: cannot start the engine 'no-such-engine'")
    assert "Traceback" not in errors


def test_a_tournament(cluster):
    first, second, *rules = short_games()
    with background(
        "lancehead",
        "tournament",
        first,
        second,
        second,
        *rules,
        "--gauntlet",
        "--games",
        2,
        "--json",
        "--scheduler",
        cluster[0],
    ) as runner:
        summary = json.loads(runner.communicate(timeout=120)[0])
    assert [(player["name"], player["wins"]) for player in summary["players"]] == [
        ("Mock (1)", 4),
        ("Mock (2)", 0),
        ("Mock (3)", 0),
    ]


def test_a_worker_killed_in_mid_match_costs_no_game(cluster, pgn, log):
    address, _, worker, _ = cluster
    with match(address, *short_games("--log", log, "--think", 0.03), "--games", 12, "--pgn", pgn, "--json") as runner:
        wait_until(lambda: saved_games(pgn) >= 2 and len(list(log.iterdir())) == 4)
        worker.kill()
        summary = json.loads(runner.communicate(timeout=120)[0])
    assert (summary["wins"], summary["pentanomial"]) == (12, [0, 0, 0, 0, 6])
    assert rounds_in(pgn) == all_rounds(12)
    wait_until(lambda: not living_engines(log), seconds=20)


def test_a_lost_scheduler_ends_the_match(cluster, pgn, log):
    address, scheduler, _, _ = cluster
    with match(address, *short_games("--log", log, "--think", 0.03), "--pgn", pgn) as runner:
        wait_until(lambda: saved_games(pgn))
        scheduler.kill()
        errors = runner.communicate(timeout=120)[1]
    assert "lost the Dask scheduler" in errors.splitlines()[-1]
    assert "Traceback" not in errors
    wait_until(lambda: not living_engines(log))
