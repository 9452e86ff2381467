"""Whatever is missing, the GUI is told why once, and gets every answer that it waits for."""

import sys

import chess
import pytest

from uci_process import UciProcess

CAUSE = "this library is broken"


def engine_without(module, folder):
    (folder / f"{module}.py").write_text(f"raise ImportError({CAUSE!r})")
    code = f"import sys; sys.path.insert(0, {str(folder)!r}); from lancehead.ui.cli.main import main; main([])"
    return UciProcess([sys.executable, "-c", code], LANCEHEAD_CACHE_DIR=folder / "cache", TMPDIR=folder)


def converse(engine):
    """All that the engine says to each kind of request, and its moves."""
    engine.send("uci")
    said = engine.until("uciok") + engine.ask("ucinewgame", "setoption name Hash value 2", "position startpos")
    for go in ("go depth 2", "go depth 50", "go movetime 50", "go wtime 500 btime 500"):
        said += engine.go(go)
    for go, release in (("go infinite", "stop"), ("go ponder wtime 500 btime 500", "ponderhit")):
        held = engine.ask(go)
        assert not any(line.startswith("bestmove") for line in held)
        said += held + engine.go(release)
    for command in ("go perft 2", "eval", "bench 1"):
        engine.send(command)
        said += engine.until("info string")
    said += engine.ask()
    assert sum(CAUSE in line for line in said) == 1
    return said, [line.split()[1] for line in said if line.startswith("bestmove")]


def test_without_a_compiler_the_textbook_search_plays(tmp_path):
    with engine_without("numba", tmp_path) as engine:
        said, moves = converse(engine)
    assert len(moves) == 6 and all(chess.Move.from_uci(move) in chess.Board().legal_moves for move in moves)
    assert not any("still being compiled" in line or "cannot keep" in line for line in said)


@pytest.mark.parametrize("module", ["chess", "llvmlite"])
def test_a_failed_import_gives_null_moves(tmp_path, module):
    with engine_without(module, tmp_path) as engine:
        assert converse(engine)[1] == ["0000"] * 6


def test_running_out_of_memory_is_one_line_and_the_engine_lives_on(compiled):
    code = """
import threading
from lancehead.ui.cli.main import main
starts, start = iter(range(100)), threading.Thread.start
def refuse_the_first_search(thread):
    if next(starts) == 1:
        raise RuntimeError("can't start new thread")
    start(thread)
threading.Thread.start = refuse_the_first_search
main([])
"""
    with UciProcess([sys.executable, "-c", code]) as engine:
        cause, best = engine.go("go depth 1")
        assert (cause, best) == ("info string out of memory: the system refused another thread", "bestmove 0000")
        assert engine.go("go depth 1")[-1] != best
