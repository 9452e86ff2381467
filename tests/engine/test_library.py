import _thread
import re
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import chess
import chess.variant
import pytest
from chess.engine import INFO_SCORE, Cp, EngineError, EngineTerminatedError, Limit, Mate, SimpleEngine

from lancehead import Engine

QUICK, ENDLESS = Limit(depth=6), Limit(time=500)
EXAMPLES = re.findall(r"```python\n(.*?)```", (Path(__file__).parents[2] / "docs/library.md").read_text(), re.DOTALL)


@pytest.fixture
def engine():
    with Engine() as engine:
        yield engine


def essence(info):
    return {key: info[key] for key in ("score", "wdl", "pv", "depth", "nodes", "multipv")}


@pytest.mark.parametrize("number", range(len(EXAMPLES)))
def test_the_examples_in_the_docs_run(number):
    exec(EXAMPLES[number], {})


def test_importing_the_package_loads_nothing():
    code = "import sys, lancehead; print('Engine' in dir(lancehead), 'chess' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split() == ["True", "False"]


def test_it_answers_as_simple_engine_does_over_uci(engine):
    board = chess.Board()
    board.push_san("e4")
    with SimpleEngine.popen_uci([sys.executable, "-m", "lancehead"], timeout=60) as other:
        theirs = other.analyse(board, QUICK, multipv=3, options={"UCI_ShowWDL": True})
        assert list(map(essence, engine.analyse(board, QUICK, multipv=3))) == list(map(essence, theirs))
        ours, theirs = (each.play(board, QUICK, game="next") for each in (engine, other))
        assert (ours.move, ours.ponder, ours.info) == (theirs.move, theirs.ponder, {})
        assert (dict(engine.options), engine.id) == (dict(other.options), other.id)
    assert (len(board.move_stack), board.fen()) == (1, "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1")


def test_the_moves_of_the_board_count_for_repetition(engine):
    board = chess.Board("6k1/8/8/8/8/8/Q7/R5K1 b - - 0 1")
    for move in ["Kh7", "Kh1", "Kg6", "Kg1", "Kh7", "Kh1", "Kg6", "Kg1"]:
        board.push_san(move)
    assert engine.analyse(board, QUICK)["score"].white() == Cp(0)
    assert engine.analyse(board.copy(stack=False), QUICK, game="new")["score"].white() > Cp(100)


@pytest.mark.parametrize(("chess960", "expected"), [(False, "e1g1"), (True, "e1h1")])
def test_castling_is_spelt_as_the_board_spells_it(engine, chess960, expected):
    board = chess.Board("4k3/8/8/8/8/8/8/4K2R w K - 0 1", chess960=chess960)
    assert engine.play(board, QUICK, root_moves=[chess.Move.from_uci("e1h1")]).move.uci() == expected


def test_a_finished_game_has_no_move(engine):
    result = engine.play(chess.Board("R5k1/5ppp/8/8/8/8/8/4K3 b - - 0 1"), QUICK, info=INFO_SCORE)
    assert (result.move, result.info["score"].relative) == (None, Mate(0))


@pytest.mark.parametrize("limit", [Limit(time=0), Limit(nodes=0), Limit(white_clock=0.2, black_clock=9999)])
def test_any_limit_gives_a_legal_move(engine, limit):
    assert engine.play(chess.Board(), limit).move in chess.Board().legal_moves


@pytest.mark.parametrize(
    "board", [chess.Board(None), chess.Board("k7/8/8/8/8/8/8/R3K3 w - - 0 1"), chess.variant.AtomicBoard()]
)
def test_impossible_and_variant_boards_are_refused(engine, board):
    for call in (engine.explain, lambda board: engine.play(board, QUICK), lambda board: engine.analyse(board, QUICK)):
        with pytest.raises(ValueError, match=r"impossible|atomic"):
            call(board)


@pytest.mark.parametrize(
    ("limit", "moves"),
    [(Limit(), None), (Limit(time=float("nan")), None), (QUICK, [chess.Move.from_uci("e2e5")])],
)
def test_bad_limits_and_root_moves_are_refused(engine, limit, moves):
    with pytest.raises(ValueError, match=r"limit|root"):
        engine.play(chess.Board(), limit, root_moves=moves)


def test_options_belong_to_one_engine_and_one_call(engine, tmp_path):
    (weights := tmp_path / "weights.txt").write_text("lancehead-weights 1\ntempo 900/900\n")
    board, eager = chess.Board(), {"EvalFile": str(weights)}
    usual = engine.explain(board)
    with Engine() as other:
        other.configure(eager)
        assert other.explain(board) != usual == engine.explain(board)
        assert essence(engine.analyse(board, QUICK, options=eager)) == essence(other.analyse(board, QUICK))
        other.configure({"evalfile": None})
        assert other.explain(board) == usual == engine.explain(board)
    for bad in ({"Hash": 0}, {"Nonsense": 1}, {"MultiPV": 2}):
        with pytest.raises(EngineError, match=next(iter(bad))):
            engine.configure(eager | bad)
        assert engine.explain(board) == usual


def test_a_sparring_partner_analyses_at_full_strength(engine):
    strong = essence(engine.analyse(chess.Board(), QUICK))
    engine.configure({"UCI_LimitStrength": True, "UCI_Elo": 800})
    assert essence(engine.analyse(chess.Board(), QUICK, game="next")) == strong
    assert engine.play(chess.Board(), Limit(nodes=50_000), info=INFO_SCORE).info["nodes"] < 25_000


def test_threads_get_the_answers_that_they_would_get_alone(engine):
    boards = [chess.Board.from_chess960_pos(number) for number in range(0, 960, 120)]

    def think(engine, board):
        return essence(engine.analyse(board, Limit(nodes=10_000), game=object()))

    alone = [think(engine, board) for board in boards]
    with Engine() as other, ThreadPoolExecutor(4) as pool:
        assert list(pool.map(think, [engine, other] * 4, boards)) == alone


def test_ctrl_c_stops_the_search_and_spares_the_engine(engine):
    threads, timer = set(threading.enumerate()), threading.Timer(0.2, _thread.interrupt_main)
    with pytest.raises(KeyboardInterrupt):
        timer.start()
        engine.analyse(chess.Board(), ENDLESS, multipv=2)
    timer.join()
    assert set(threading.enumerate()) <= threads
    assert engine.play(chess.Board(), QUICK).move


def test_closing_ends_a_search_in_another_thread(engine):
    threading.Timer(0.2, engine.quit).start()
    for _ in range(2):
        with pytest.raises(EngineTerminatedError):
            engine.play(chess.Board(), ENDLESS)
