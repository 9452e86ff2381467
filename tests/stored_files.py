"""Checks that the files of several releases must pass."""

import re

import chess
import pytest
from chess.engine import EngineError, Limit

from lancehead import Engine
from lancehead.engine.evaluation.chances import from_centipawns


def held_out_loss(report):
    return float(re.search(r"Held-out loss (\S+)", report)[1])


def assert_evaluates_as_stored(path, column, options):
    """The stored scores are unscaled, since centipawns are rescaled whenever the engine's strength changes."""
    rows = [line.split(" | ") for line in path.read_text().splitlines()]
    boards = [chess.Board(row[0], chess960=True) for row in rows]
    with Engine() as engine:
        engine.configure(options)
        found = list(map(from_centipawns, engine.evaluate(boards).tolist(), boards))
    assert len(rows) > 30
    assert found == pytest.approx([int(row[column]) for row in rows], abs=2)


def assert_hash_spares_its_search(name, hashes):
    """`hashes` has each file's options. Each was saved after depth 10 from the start, and suits only its own."""
    with Engine() as engine:
        engine.configure({"Hash": 1, **hashes[name]})
        afresh = engine.analyse(chess.Board(), Limit(depth=6))["nodes"]
        engine.load_hash(name)
        assert engine.analyse(chess.Board(), Limit(depth=6))["nodes"] < afresh / 2
        for other in hashes.keys() - {name}:
            with pytest.raises(EngineError, match="another evaluation"):
                engine.load_hash(other)
