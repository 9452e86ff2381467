"""Runs the engine with its assertions and index checks. A compile is slow, so this one also has a plain processor."""

import os
import subprocess
import sys
from pathlib import Path

import chess

from uci_process import COMMAND, UciProcess

EXTREMES = [
    "R6R/3Q4/1Q4Q1/4Q3/2Q4Q/Q4Q2/pp1Q4/kBNN1KB1 w - - 0 1",
    "1k6/qrbqnrqq/qqbq1nqq/8/8/QQBQ1NQQ/QRBQNRQQ/1K6 w - - 0 1",
    "k7/pppppppp/ppppppp1/8/8/1PPPPPPP/PPPPPPPP/7K w - - 0 1",
    "8/8/3k4/1p1p1p1p/1P1P1P1P/3K4/8/8 w - - 0 1",
    "7k/8/8/8/8/8/P7/K7 w - - 0 1",
    "4k3/8/8/8/8/8/8/R2QK3 b - - 999 999",
]
# Between them these reach Chess960, threads, a corrupt table, the deepest ply, each switch and the tablebases.
TESTS_TO_REPEAT = [
    "test_moves_and_incremental_state_match_python_chess",
    "test_published_perft_counts",
    "test_a_mate_is_found_without_any_one_technique",
    "test_a_table_full_of_garbage_yields_no_illegal_move",
    "test_threads_share_the_work_and_play_legal_lines",
    "test_the_deepest_search_ends",
    "test_six_and_seven_pieces_agree_with_python_chess",
    "test_syzygy_in_the_search_and_at_the_root",
]


def output_of(*command, **environment):
    ran = subprocess.run(command, env=os.environ | environment, capture_output=True, text=True, check=False)
    assert ran.returncode == 0, ran.stdout + ran.stderr
    return ran.stdout


def bench_count(*words, **environment):
    return output_of(*COMMAND, "bench", "--depth", "11", *words, **environment).splitlines()[-1].split()[0]


def test_the_checked_build_searches_the_same_tree_and_trips_no_check(compiled, tmp_path):
    checked = {"LANCEHEAD_CACHE_DIR": str(tmp_path), "NUMBA_CPU_NAME": "generic", "NUMBA_BOUNDSCHECK": "1"}
    assert str(tmp_path) in output_of(*COMMAND, "compile", **checked)
    [machine_code] = tmp_path.glob("*.bin")
    assert b"failed: assert is_legal(parent, move)" in machine_code.read_bytes()
    assert bench_count(**checked) == bench_count()
    assert bench_count("--option", "Use NNUE=true", **checked) == bench_count("--option", "Use NNUE=true")

    with UciProcess(**checked) as engine:
        for fen in EXTREMES:
            best = engine.go(f"position fen {fen}", "go nodes 300000")[-1].split()[1]
            assert chess.Move.from_uci(best) in chess.Board(fen).legal_moves

    here = Path(__file__).parent
    chosen = [here, here.parent / "engine", "-k", " or ".join(TESTS_TO_REPEAT)]
    report = output_of(
        sys.executable, "-m", "pytest", "-v", "--capture=sys", "-p", "no:cacheprovider", *chosen, **checked
    )
    assert [name for name in TESTS_TO_REPEAT if name not in report] == []
