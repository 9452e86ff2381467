"""`evaluate` and `features`, against the same evaluation made one board at a time."""

import sys

import chess
import chess.variant
import numpy as np
import pytest
from chess.engine import EngineTerminatedError

from evaluators import random_network, random_weights
from lancehead import Engine, Features
from lancehead.compiled.search.root import evaluate_root
from lancehead.engine.evaluation import batch
from lancehead.engine.evaluation.chances import to_centipawns
from lancehead.engine.evaluation.network_file import write_network
from lancehead.engine.evaluation.weights import write_weights
from lancehead.engine.search.workspace import Workspace
from lancehead.native.bridge import set_up_root
from random_play import random_boards

pytest.importorskip("scipy")

SPECIAL = [
    "8/8/8/4k3/8/8/8/KQ6 b - - 0 1",  # a bare king
    "8/8/8/4k3/8/8/8/K7 w - - 0 1",
    "8/4kb2/8/2p1P3/2P2P2/4B3/4K3/8 w - - 0 1",  # drawish
    "8/4kp2/8/2p1P3/2P2P2/8/1K6/8 b - - 0 1",
    "qqqqkqqq/qqqqqqqq/8/8/8/8/QQQQQQQQ/QQQQKQQQ w - - 0 1",
    "r3k2r/8/8/8/8/8/8/R2K3R w KQkq - 0 1",  # stale rights
    "rnb1kbnr/pppp1ppp/8/4p3/6Pq/5P2/PPPPP2P/RNBQKBNR w KQkq - 1 3",  # mate
]
BOARDS = [*random_boards(1, 3, plies=300), *random_boards(2, 2, chess960=True), *map(chess.Board, SPECIAL)]
SAMPLE = [*range(0, len(BOARDS), 25), *range(-len(SPECIAL), 0)]


@pytest.fixture(scope="module", params=[False, True], ids=["named", "pairs"])
def weighted(request, compiled, tmp_path_factory):
    write_weights(path := tmp_path_factory.mktemp("weights") / "random.txt", random_weights(request.param))
    with Engine() as engine:
        engine.configure({"EvalFile": str(path)})
        yield engine


@pytest.fixture
def engine(compiled):
    with Engine() as engine:
        yield engine


def test_scores_are_those_of_explain(weighted):
    scores = weighted.evaluate(BOARDS)
    assert len(scores) == len(BOARDS)
    assert scores[SAMPLE].tolist() == [weighted.explain(BOARDS[index]).score.white().score() for index in SAMPLE]


def test_features_reproduce_the_scores(weighted):
    features = weighted.features(BOARDS)
    assert isinstance(features, Features)
    assert features.matrix.shape == (len(BOARDS), len(features.names)) == (len(BOARDS), len(features.weights))
    assert features.matrix.has_canonical_format
    rounding = max(to_centipawns(100, board) for board in BOARDS) / 100 + 0.6
    assert features.matrix @ features.weights == pytest.approx(weighted.evaluate(BOARDS), abs=rounding)


def test_names_say_what_is_on_the_board(weighted):
    board = chess.Board("6k1/1p3p2/8/8/8/2P5/2P5/6K1 b - - 0 1")
    features = weighted.features([board])
    row = {
        features.names[column]: entry
        for column, entry in zip(features.matrix.indices, features.matrix.data, strict=True)
    }
    assert all(name.endswith(":endgame") for name in row)
    assert row["tempo:endgame"] < 0 < sum(entry for name, entry in row.items() if name.startswith("doubled"))
    pieces = ["Pc2", "Pc3", "pb7", "pf7", "Kg1", "kg8"]
    pairs = {f"pair.late_ending.same_wing.{a}.{b}:endgame" for at, a in enumerate(pieces) for b in pieces[at:]}
    assert {name for name in row if name.startswith("pair.")} == (pairs if len(features.names) > 10**6 else set())
    assert len(set(names := features.names[:20_000])) == len(names)


def test_only_evaluate_follows_the_network(engine, tmp_path):
    linear, before = engine.evaluate(BOARDS), engine.features(BOARDS)
    write_network(tmp_path / "random.bin", random_network())
    engine.configure({"NNUE File": str(tmp_path / "random.bin"), "Use NNUE": True})
    scores, after = engine.evaluate(BOARDS), engine.features(BOARDS)
    assert np.mean(scores != linear) > 0.5
    assert np.array_equal(after.matrix @ after.weights, before.matrix @ before.weights)
    (workspace := Workspace(1)).set_network(random_network())
    for index in SAMPLE:
        set_up_root(workspace.searchers, board := BOARDS[index])
        assert scores[index] == to_centipawns(evaluate_root(workspace.searchers[0]), board) * (1 if board.turn else -1)


def test_no_boards_and_one_board_that_changes(engine):
    assert engine.evaluate([]).shape == (0,)
    assert engine.features([]).matrix.shape[0] == 0

    def replay(board):
        for move in BOARDS[30].move_stack:
            yield board
            board.push(move)
            engine.ping()

    assert np.array_equal(engine.evaluate(replay(chess.Board())), engine.evaluate(BOARDS[:30]))


@pytest.mark.parametrize("method", [Engine.evaluate, Engine.features])
def test_a_bad_board_is_named(engine, method):
    good = method(engine, BOARDS[:9])
    for board, error, cause in [
        (chess.Board(None), ValueError, "White has no king"),
        (chess.Board("kk6/8/8/8/8/8/8/K7 w - - 0 1"), ValueError, "Black has more than one king"),
        (chess.Board("k6P/8/8/8/8/8/8/K7 w - - 0 1"), ValueError, "a pawn stands on"),
        (chess.Board("k6p/8/8/8/8/8/8/K7 w - - 0 1"), ValueError, "a pawn stands on"),
        (chess.Board("k6R/8/8/8/8/8/8/K7 w - - 0 1"), ValueError, "not to move is in check"),
        (chess.Board("8/8/8/8/8/8/k7/K7 b - - 0 1"), ValueError, "not to move is in check"),
        (chess.Board("k7/8/8/8/PPPPPPPP/PPPPPPPP/8/K7 w - - 0 1"), ValueError, "more than 16"),
        (chess.variant.AtomicBoard(), ValueError, "not atomic"),
        (chess.STARTING_FEN, TypeError, "not str"),
    ]:
        with pytest.raises(error, match=f"board 300: .*{cause}"):
            method(engine, [*BOARDS[:300], board, BOARDS[0]])
    with pytest.raises(TypeError, match="a list of boards"):
        method(engine, chess.Board())
    again = method(engine, BOARDS[:9])
    assert np.array_equal(*((good, again) if method is Engine.evaluate else (good.matrix.data, again.matrix.data)))
    engine.close()
    with pytest.raises(EngineTerminatedError):
        method(engine, BOARDS[:1])


def test_what_features_need(engine, monkeypatch):
    monkeypatch.setattr(batch, "MAX_FEATURE_ROWS", 2)
    with pytest.raises(ValueError, match="at most 2 boards"):
        engine.features(BOARDS[:3])
    monkeypatch.setitem(sys.modules, "scipy.sparse", None)
    with pytest.raises(ImportError, match="the extra 'sparse'"):
        engine.features(BOARDS[:1])
