"""Whatever users stored with the third release, whose formats are those of f76d1c6, still opens whole."""

import json
import re

import pytest

from board_process import BoardProcess
from lancehead.learn import training
from lancehead.review.puzzles import is_puzzles
from lancehead.review.stored import read_review
from stored_files import assert_evaluates_as_stored, assert_hash_spares_its_search, held_out_loss

ATTACKS_NETWORK = {"Use NNUE": True, "NNUE File": "attacks.network"}
HASHES = {"weights.hash": {}, "attacks.hash": ATTACKS_NETWORK, "nnue.hash": {"Use NNUE": True}}


def test_a_network_with_attacks_and_leads_evaluates_as_it_did(compiled, stored):
    assert_evaluates_as_stored(stored / "attacks-scores.txt", 1, ATTACKS_NETWORK)


def test_a_checkpoint_has_the_loss_on_packed_records_that_it_was_saved_with(lancehead, stored, monkeypatch):
    monkeypatch.setattr(training, "_buffers", lambda *_: [])
    words = ["searches.records", "--epochs", "3", "--resume", "--width", "32", "--output", "halfway.network"]
    report = lancehead("learn", "network", *words).out
    assert " on 291 positions of 1 game\n" in report
    assert held_out_loss(report) == pytest.approx(0.02759, rel=0.005)


@pytest.mark.parametrize(
    ("name", "size"), [("searches.records", "6,000 positions of 10 games"), ("own.txt", "80 positions of 2 games")]
)
def test_every_position_is_learned_from(lancehead, stored, name, size):
    assert size in lancehead("learn", "fit", name, "--holdout", name, "--epochs", "1", "--output", "new.txt").out


@pytest.mark.parametrize("name", HASHES)
def test_a_hash_file_spares_the_search_that_it_holds(compiled, stored, name):
    assert_hash_spares_its_search(name, HASHES)


def test_a_tuning_is_shown(lancehead, stored):
    report = json.loads(lancehead("tune", "--show", "margins.tune", "--json").out)
    assert report["games"] == 4
    assert [each["exact"] for each in report["parameters"].values()] == pytest.approx([34.7, 29.2], abs=0.06)


def test_a_match_is_rated(lancehead, stored):
    players = json.loads(lancehead("ratings", "two-games.pgn", "--json").out)["players"]
    assert [(player["wins"], player["losses"]) for player in players] == [(1, 1), (1, 1)]


def test_a_review_is_read_with_its_verdicts_and_puzzles(stored):
    """Through internals, since `--resume` rightly refuses a review by another evaluation."""
    reviews = list(map(read_review, re.split(r"\n\n(?=\[Event )", (stored / "coached.pgn").read_text())))
    marked = [str(move) for review in reviews for move in review.moves if move.judgement]
    assert marked == ["2.Qh5?!", "3...Nf6??", "3.Ba6??"]
    assert [move.uci() for move in reviews[0].exercises[0].good_moves[0]] == ["d8e7", "g7g6", "d8f6"]
    assert is_puzzles(stored / "puzzles.pgn")


def test_the_board_keeps_its_games_exercises_and_analyses(compiled, stored):
    (stored / "lancehead").mkdir()
    (stored / "board.sqlite").rename(stored / "lancehead" / "board.sqlite")
    with BoardProcess(stored) as board:
        collection, practice = board.ask("collections/1"), board.ask("practice")
        assert (collection["name"], collection["player"]) == ("club.pgn", "Müller")
        assert [entry["side"] for entry in collection["entries"]] == ["white", "black", None]
        assert "Qxe5+" in json.dumps(board.ask("games/1/review")["review"])
        assert "my own note" in board.send("GET", "collections/1/pgn").read().decode()
        assert (practice["total"], practice["new"], practice["unreviewed"]) == (2, 1, 0)
        exported = board.send("POST", "analyses/pgn", board.ask("analyses/1")["tree"]).read().decode()
        assert "1. d4 { solid } 1... d5 ( 1... Nf6 $1 2. c4 ) 2. c4" in exported
