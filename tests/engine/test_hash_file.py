import hashlib
import os
import random
import re

import chess
import numpy as np
import pytest
from chess.engine import EngineError, Limit, SimpleEngine

from lancehead import Engine
from lancehead.compiled.search.transposition import Bucket
from lancehead.compiled.search.values import NO_SCORE
from lancehead.engine.hash_file import MAGIC
from uci_process import COMMAND, UciProcess

DEEP = Limit(depth=10)


def nodes(engine, **keywords):
    return engine.analyse(chess.Board(), DEEP, **keywords)["nodes"]


@pytest.fixture
def engine():
    with Engine() as engine:
        yield engine


@pytest.fixture
def saved(tmp_path):
    with Engine() as engine:
        engine.configure({"Hash": 2})
        nodes(engine)
        engine.save_hash(path := tmp_path / "my study.hash")
    return path


def test_a_loaded_table_is_the_saved_one_whatever_the_size_was(engine, saved, tmp_path):
    engine.load_hash(str(saved))
    engine.save_hash(again := tmp_path / "again.hash")
    assert again.read_bytes() == saved.read_bytes()


def test_it_spares_work(engine, tmp_path):
    """A search as deep as the first would spend what it is spared on singular extensions."""

    def nodes_for_all(depth):
        return sum(engine.analyse(board, Limit(depth=depth))["nodes"] for board in boards)

    boards = [chess.Board.from_chess960_pos(number) for number in range(0, 960, 80)]
    nodes_for_all(depth=10)
    engine.save_hash(tmp_path / "all.hash")
    engine.configure({"Clear Hash": None})
    afresh = nodes_for_all(depth=5)
    engine.load_hash(tmp_path / "all.hash")
    assert nodes_for_all(depth=5) < 0.7 * afresh


def test_it_outlasts_the_announcement_of_a_game_but_not_the_game(engine, saved, tmp_path):
    def filled_after_a_glance(game):
        engine.analyse(chess.Board(), Limit(depth=1), game=game)
        engine.save_hash(tmp_path / "now.hash")
        return len((tmp_path / "now.hash").read_bytes().replace(b"\0", b""))

    engine.load_hash(saved)
    assert filled_after_a_glance(game=1) > 10 * (afresh := filled_after_a_glance(game=2))
    engine.load_hash(saved)
    engine.configure({"Clear Hash": None})
    assert filled_after_a_glance(game=2) < 2 * afresh


def test_uci_and_the_library_share_files(engine, saved, tmp_path, caplog):
    with SimpleEngine.popen_uci(COMMAND, timeout=60) as other:
        for each, name in ((engine, "ours"), (other, "theirs")):
            each.configure({"HashFile": str(saved), "Load Hash": None})
            nodes(each)
            each.configure({"HashFile": str(tmp_path / name), "Save Hash": None})
        other.ping()
    assert (tmp_path / "ours").read_bytes() == (tmp_path / "theirs").read_bytes() != saved.read_bytes()
    assert "lancehead" not in [record.name for record in caplog.records]  # success is no warning


def test_any_damage_is_named_and_the_old_table_stays(engine, saved, tmp_path):
    whole, rng, bad = saved.read_bytes(), random.Random(1), tmp_path / "bad.hash"
    engine.load_hash(saved)
    flips = [*range(60), *rng.sample(range(len(whole)), 5), len(whole) - 1]
    cuts = [0, 5, len(MAGIC), 20, 36, 50, 1000, len(whole) - 1]
    for at in (*flips, *cuts):
        for content in (whole[:at] + bytes([whole[at] ^ 4]) + whole[at + 1 :], whole[:at], whole + b"\n"):
            bad.write_bytes(content)
            with pytest.raises(EngineError, match=r"bad.hash: .*(damaged|not a Lancehead hash|has version)"):
                engine.load_hash(bad)
    engine.save_hash(bad)
    assert bad.read_bytes() == whole


def test_a_later_version_is_named(engine, saved):
    saved.write_bytes(MAGIC + b"\3" + saved.read_bytes()[len(MAGIC) + 1 :])
    with pytest.raises(EngineError, match="has version 3, and this Lancehead reads up to 2"):
        engine.load_hash(saved)


def test_the_table_of_another_evaluation_is_refused(engine, saved, tmp_path):
    (weights := tmp_path / "weights.txt").write_text("lancehead-weights 1\ntempo 900/900\n")
    engine.configure({"EvalFile": weights})
    with pytest.raises(EngineError, match="another evaluation"):
        engine.load_hash(saved)


def test_a_weight_that_few_positions_show_tells_evaluations_apart_but_its_path_does_not(engine, tmp_path):
    for name in ("first.txt", "moved.txt"):
        (tmp_path / name).write_text(f"lancehead-weights 2\n# {name}\nmatchup.queen.rook{' 700/700' * 4}\n")
    engine.configure({"Hash": 1, "EvalFile": tmp_path / "first.txt"})
    engine.save_hash(path := tmp_path / "table.hash")
    engine.configure({"EvalFile": tmp_path / "moved.txt"})
    engine.load_hash(path)
    engine.configure({"EvalFile": ""})
    with pytest.raises(EngineError, match="another evaluation"):
        engine.load_hash(path)


@pytest.mark.parametrize(("at", "notice"), [(28, "before the built-in evaluation changed"), (40, "another release")])
def test_a_table_outlives_the_built_in_evaluation_without_its_static_scores(engine, saved, caplog, at, notice):
    def slots():
        return np.frombuffer(saved.read_bytes()[56:-32], np.dtype(Bucket))["slots"]

    before, content = slots(), bytearray(saved.read_bytes()[:-32])
    content[at] ^= 1  # in the fingerprint, or in the release
    saved.write_bytes(content + hashlib.sha256(content).digest())
    with Engine() as other:
        other.configure({"Use NNUE": True})
        with pytest.raises(EngineError, match="another evaluation"):
            other.load_hash(saved)
    engine.load_hash(saved)
    engine.save_hash(saved)
    assert notice in caplog.text
    assert len(set(before["evaluation"].flat)) > 50 and set(slots()["evaluation"].flat) == {NO_SCORE}
    assert all((slots()[name] == before[name]).all() for name in before.dtype.names if name != "evaluation")


def test_other_files_are_neither_read_nor_written_over(engine, tmp_path):
    (games := tmp_path / "games.pgn").write_text("1. e4 *")
    paths = [games, tmp_path, tmp_path / "no" / "folder"]
    if hasattr(os, "mkfifo"):
        os.mkfifo(pipe := tmp_path / "pipe")
        paths.append(pipe)
    for path in paths:
        for call in (engine.save_hash, engine.load_hash):
            with pytest.raises(EngineError, match=re.escape(str(path))):
                call(path)
    assert games.read_text() == "1. e4 *"


def test_over_uci_each_outcome_is_one_line(saved):
    load = "setoption name Load Hash"
    with UciProcess() as engine:
        assert engine.ask(load) == ["info string Load Hash needs a path in HashFile"]
        assert engine.ask(f"setoption name HashFile value {saved}", load) == [
            f"info string 2 MB of hash loaded from {saved}"
        ]
        saved.write_text("something else")
        assert engine.ask(load) == [f"info string Load Hash failed: {saved}: this is not a Lancehead hash file"]
