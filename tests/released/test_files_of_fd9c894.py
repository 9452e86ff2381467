"""Whatever users stored with the second release, fd9c894, still opens whole."""

import hashlib
import io
import json
from pathlib import Path

import chess
import chess.pgn
import pytest

from lancehead.learn import training
from lancehead.ui.cli.main import main
from stored_files import assert_evaluates_as_stored, assert_hash_spares_its_search, held_out_loss

TABLES = Path(__file__).parents[2] / "tablebases"
SMALL_NETWORK = {"Use NNUE": True, "NNUE File": "small.network"}


@pytest.mark.parametrize(("column", "options"), [(1, {"EvalFile": "pairs.txt"}), (2, SMALL_NETWORK)])
def test_weights_with_pairs_and_a_network_evaluate_as_they_did(compiled, stored, column, options):
    assert_evaluates_as_stored(stored / "scores.txt", column, options)


def test_a_network_is_refined(lancehead, stored):
    words = ["games.records", "--start", "small.network", "--epochs", "1", "--output", "new.network"]
    assert held_out_loss(lancehead("learn", "network", *words).out) == pytest.approx(0.0512, rel=0.05)


def test_every_record_is_learned_from(lancehead, stored):
    words = ["games.records", "--holdout", "games.records", "--epochs", "1", "--output", "new.txt"]
    assert "on 600 positions of 11 games" in lancehead("learn", "fit", *words).out


def test_generating_records_resumes(lancehead, stored):
    before = (stored / "games.records").read_bytes()
    words = ["--positions", "700", "--depth", "2", "--concurrency", "1", "--output", "games.records", "--resume"]
    assert "holds 700 positions" in lancehead("learn", "generate", *words).out
    assert (stored / "games.records").read_bytes().startswith(before)


@pytest.mark.parametrize(
    ("command", "unbroken_loss", "leeway"),
    [("fit --output fit.txt", 0.018373, 0.05), ("network --width 32 --output trained.network", 0.042805, 0.15)],
)
def test_training_resumes_from_a_checkpoint(lancehead, stored, capsys, command, unbroken_loss, leeway):
    """Each checkpoint is from after the first of three epochs. The trainers have changed; 24 positions are held out."""
    kind, *words = command.split()
    again = ["learn", kind, "games.records", "--epochs", "3", "--resume", *words]
    assert main([*again, "--seed", "2"]) == 1 and "seed" in capsys.readouterr().err  # so the file is read
    assert held_out_loss(lancehead(*again).out) == pytest.approx(unbroken_loss, rel=leeway)
    assert not (stored / f"{words[-1]}.checkpoint").exists()


def test_a_networks_checkpoint_has_the_loss_that_it_was_saved_with(lancehead, stored, monkeypatch):
    monkeypatch.setattr(training, "_buffers", lambda *_: [])
    words = ["games.records", "--epochs", "3", "--resume", "--width", "32", "--output", "trained.network"]
    assert held_out_loss(lancehead("learn", "network", *words).out) == pytest.approx(0.046022, rel=0.005)


HASHES = {"linear.hash": {}, "network.hash": SMALL_NETWORK, "built-in-network.hash": {"Use NNUE": True}}


@pytest.mark.parametrize("name", HASHES)
def test_a_hash_file_spares_the_search_that_it_holds(compiled, stored, caplog, name):
    assert_hash_spares_its_search(name, HASHES)
    assert "checked only on four positions" in caplog.text


def test_a_tuning_of_every_parameter_is_shown(lancehead, stored):
    settings = json.loads((stored / "all.tune").read_text().splitlines()[1])
    report = json.loads(lancehead("tune", "--show", "all.tune", "--json").out)
    assert report["games"] == 4 and len(report["parameters"]) == len(settings["parameters"])


def test_a_tuning_resumes(lancehead, stored):
    before = (stored / "two.tune").read_text()
    words = ["--nodes", "200", "--concurrency", "1", "--parameters", "futility_margin", "deeper_margin"]
    printed = lancehead("tune", "--games", "6", *words, "--output", "two.tune", "--resume")
    assert "After 6 games" in printed.out and "cannot be checked: evaluation" in printed.err
    assert (stored / "two.tune").read_text().startswith(before)


def test_a_tuning_of_every_parameter_resumes_whatever_they_are_now(lancehead, stored):
    words = ["--games", "6", "--nodes", "200", "--concurrency", "1", "--output", "all.tune", "--resume"]
    assert "After 6 games" in lancehead("tune", *words).out


def test_a_tournament_resumes_with_its_players(lancehead, stored):
    before = (stored / "tournament.pgn").read_text()
    words = ["lancehead", "in-process", "in-process", "--depth", "1", "--resign", "300", "--pgn", "tournament.pgn"]
    printed = lancehead("tournament", *words, "--games", "3", "--resume", "--json")
    summary = json.loads(printed.out)
    assert printed.err.count("cannot be checked: evaluation") == 1
    assert (stored / "tournament.pgn").read_text().startswith(before)
    for result in (summary, json.loads(lancehead("ratings", "tournament.pgn", "--json").out)):
        assert [player["games"] for player in result["players"]] == [6, 6, 6]


def test_a_game_goes_on_with_its_level_and_clocks(lancehead, stored, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("d4\n"))
    lancehead("play", "--pgn", "play.pgn")
    with (stored / "play.pgn").open() as file:
        game, another = chess.pgn.read_game(file), chess.pgn.read_game(file)
    nodes = list(game.mainline())
    assert another is None and (game.headers["BlackElo"], game.headers["TimeControl"]) == ("1200", "300+3")
    assert [node.san() for node in nodes[:5]] == ["e4", "c5", "Nf3", "Nc6", "d4"] and len(nodes) == 6
    assert nodes[2].clock() == 306 and nodes[4].clock() > 300


def test_a_review_is_taken_up_with_its_verdicts(lancehead, stored):
    before = (stored / "reviewed.pgn").read_text()
    with (stored / "games.pgn").open("a") as games:
        games.write("1. d4 d5 *\n")
    words = ["games.pgn", "--depth", "8", "--concurrency", "1", "--output", "reviewed.pgn", "--html", "report.html"]
    games = json.loads(lancehead("analyse", *words, "--resume", "--json").out)["games"]
    verdicts = [move["verdict"] for game in games for move in game["moves"] if move["verdict"]]
    assert len(games) == 3 and (stored / "reviewed.pgn").read_text().startswith(before)
    assert [(verdict["symbol"], verdict["kind"], verdict["better"]["uci"][0]) for verdict in verdicts] == [
        ("??", "allowed mate", "g7g6"),
        ("??", "hung man", "d2d4"),
    ]
    assert "Hangs the bishop on a6 to 3...bxa6." in (stored / "report.html").read_text(encoding="utf-8")


def test_the_tables_of_four_pieces_are_the_released_files():
    """Before replacing one, keep it in data/ and open it."""
    names = ["KBNvK.dtm", "KQvKR.dtm", "KRvKB.dtm", "KRvKN.dtm"]
    names += [f"K{rest}.draws" for rest in ["QvKP", "RvKP", "BvKP", "NvKP", "PvKP", "BPvK", "NPvK", "PPvK"]]
    content = b"".join((TABLES / "four-men" / name).read_bytes() for name in names)
    assert hashlib.sha256(content).hexdigest().startswith("000a66ac7776841d")
