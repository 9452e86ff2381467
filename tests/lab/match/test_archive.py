from datetime import datetime

import chess
import pytest
from chess.engine import Cp, Mate

from lancehead.errors import InputError
from lancehead.files.resuming import RunSettings
from lancehead.lab.games.game import GameRecord, GameSpec, Opening
from lancehead.lab.games.limits import Limit
from lancehead.lab.match.archive import open_archive
from lancehead.lab.match.tally import Outcome
from lancehead.lab.players.player import EngineSpec, Reply
from lancehead.play.rules import Fault, forfeit
from match_support import games_in

SETTINGS = RunSettings({"limit": "depth 3", "seed": 0}, {"evaluation": "ours"})


def append(archive, number, name="A"):
    e4, e5, f4 = map(chess.Move.from_uci, ["e2e4", "e7e5", "f2f4"])
    spec = GameSpec(number, EngineSpec("a"), EngineSpec("b"), Opening(moves=(e4,)), Limit(depth=3))
    ending = forfeit(chess.Board(), Fault.CRASH, "} 1-0 [Event 1-0 x\n\n{")
    record = GameRecord(
        spec, name, "B", datetime(2026, 1, 2), (Reply(e5, Cp(-31), 3, 0.25), Reply(f4, Mate(2), 4, 1)), ending
    )
    outcome = Outcome(number, name, "B", ending.result, ending.fault, ending.culprit)
    archive.append(record, outcome)
    return outcome


def recover(path, settings=SETTINGS):
    with open_archive(path, settings, resume=True) as archive:
        return archive.recover()


@pytest.fixture
def outcomes(pgn):
    with open_archive(pgn, SETTINGS, resume=False) as archive:
        return [append(archive, 3), append(archive, 0)]


def test_hostile_text_stays_text(pgn):
    with open_archive(pgn, SETTINGS, resume=False) as archive:
        append(archive, 0, 'Ré"]\n[Result "1-0\\')
    (game,) = games_in(pgn)
    assert (game.headers["White"], game.headers["Result"]) == ("Ré'] [Result '1-0/", "0-1")
    assert "1. e4 {book} 1... e5 {-0.31/3 0.250s} 2. f4 {+M3/4 1.000s, White loses" in " ".join(pgn.read_text().split())


def test_a_file_cut_at_any_byte_keeps_its_finished_games(pgn, outcomes):
    whole = pgn.read_bytes()
    ends = [whole.index(b"0-1\n\n") + 3, len(whole) - 2]
    for length in range(len(whole) + 1):
        pgn.write_bytes(whole[:length])
        finished = [end for end in ends if end <= length]
        assert recover(pgn) == outcomes[: len(finished)]
        assert pgn.read_bytes() == whole[: finished[-1] + 2] if finished else not pgn.exists()


@pytest.mark.parametrize(
    "resave", [lambda text: text.replace(b"\n", b"\r\n"), lambda text: text + b'[Event "La' + bytes(99)]
)
def test_other_line_ends_and_a_power_cut(pgn, outcomes, resave):
    pgn.write_bytes(resave(pgn.read_bytes()))
    assert recover(pgn) == outcomes


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        (lambda text: text.replace("seed=", "seed=0"), r"other settings \(seed\)"),
        (lambda text: text.replace('"v2 ', '"v3 '), "another version"),
        (lambda text: text + text, "round 2.2 is there twice"),
        (lambda text: text.replace('"2.2"', '"?"'), "Round"),
        (lambda text: text.replace("e5", "e4"), "illegal move"),
        (lambda text: '[Event "Mine"]\n\n1. e4 1-0\n\n[Event "Mine"]\n\n1. d4', "not played by lancehead"),
        (lambda text: "my notes", "games.pgn"),
        (lambda text: 'my notes {a} 1-0\n[Event "', "games.pgn"),
        (lambda text: "\0" * (1 << 21), "games.pgn"),
        (lambda text: text[: text.rindex("2. f4")] + "\n\nThe engine hung here.\n", "game 2"),
        (lambda text: text.replace("0-1", "*").replace("*", "0-1", 2), "game 2: its Round or Result"),
    ],
)
def test_refuses_to_resume_and_changes_nothing(pgn, outcomes, edit, cause):
    pgn.write_text(text := edit(pgn.read_text()))
    with pytest.raises(InputError, match=cause):
        recover(pgn)
    assert pgn.read_text() == text


def test_two_matches_cannot_share_a_file(pgn, outcomes):
    with open_archive(pgn, SETTINGS, resume=True), pytest.raises(InputError, match="another run"):
        recover(pgn)
    assert list(pgn.parent.iterdir()) == [pgn]
