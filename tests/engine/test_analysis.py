"""Searches in the background. What python-chess's `SimpleEngine` can do too is tried on both."""

import subprocess
import sys
import threading

import chess
import pytest
from chess.engine import INFO_NONE, AnalysisComplete, EngineError, EngineTerminatedError, Limit

from lancehead import Engine

QUICK = Limit(depth=5)


def timeless(infos):
    return [{key: value for key, value in info.items() if key not in ("time", "nps")} for info in infos]


def test_both_stream_the_same_reports(both):
    def heard(engine):
        options = {"UCI_ShowWDL": True}
        with engine.analysis(chess.Board(), QUICK, multipv=2, game=object(), options=options) as analysis:
            infos, best = timeless(analysis), analysis.wait()
            return infos, timeless(analysis.multipv), timeless([analysis.info]), best.move, best.ponder

    ours, theirs = map(heard, both)
    assert ours == theirs and len(ours[0]) == 10


def test_an_endless_analysis_runs_until_it_is_stopped(either):
    with either.analysis(chess.Board()) as analysis:
        assert next(info for info in analysis if info["depth"] == 4)["pv"]
    assert analysis.wait().move == analysis.info["pv"][0]
    assert list(analysis)
    assert analysis.empty() and not analysis.would_block() and analysis.next() is None
    with pytest.raises(AnalysisComplete):
        analysis.get()


def test_a_finished_game_is_reported_and_then_waits(either):
    with either.analysis(chess.Board("R5k1/5ppp/8/8/8/8/8/4K3 b - - 0 1")) as analysis:
        assert analysis.get()["score"].is_mate()
        assert analysis.empty() and analysis.would_block()
    assert not analysis.wait().move


@pytest.mark.parametrize(
    "call",
    [
        lambda engine: engine.play(chess.Board(), QUICK),
        lambda engine: engine.analysis(chess.Board(), QUICK).wait(),
        lambda engine: engine.configure({"Hash": 16}),
        lambda engine: engine.ping(),
    ],
)
def test_a_new_call_ends_the_analysis(either, call):
    analysis = either.analysis(chess.Board(), Limit(time=500))
    call(either)
    assert analysis.wait().move in chess.Board().legal_moves


def test_a_late_stop_spares_the_next_search(either):
    first = either.analysis(chess.Board())
    second = either.analysis(chess.Board(), Limit(depth=9), game=object())
    first.stop()
    second.wait()
    assert second.info["depth"] == 9


def test_nothing_is_streamed_if_nothing_is_wanted(either):
    analysis = either.analysis(chess.Board(), QUICK, info=INFO_NONE)
    assert list(analysis) == [] and analysis.wait().move


def test_a_bad_option_is_refused_at_once_and_frees_the_engine(both):
    with pytest.raises(EngineError, match="Nonsense"):
        both[0].analysis(chess.Board(), options={"Nonsense": 1})
    assert both[0].play(chess.Board(), QUICK).move


def test_analyses_started_together_all_end_but_the_last(both):
    started = []
    threads = [threading.Thread(target=lambda: started.append(both[0].analysis(chess.Board()))) for _ in range(6)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    both[0].configure({})
    assert len([analysis.wait() for analysis in started]) == 6


def test_closing_the_engine_ends_the_analysis():
    with Engine() as engine:
        analysis = engine.analysis(chess.Board())
    with pytest.raises(EngineTerminatedError):
        list(analysis)


def test_a_program_may_end_in_the_middle_of_an_analysis(compiled):
    code = "import chess, lancehead; lancehead.Engine().analysis(chess.Board()).get()"
    ended = subprocess.run([sys.executable, "-c", code], capture_output=True, timeout=60)
    assert (ended.returncode, ended.stderr) == (0, b"")
