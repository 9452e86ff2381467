import random
import runpy
from pathlib import Path
from types import SimpleNamespace

import chess
import numpy as np
import pytest

from lancehead.engine.evaluation.chances import FULL_MATERIAL, Curve, curve_for

tool = SimpleNamespace(**runpy.run_path(str(Path(__file__).parents[2] / "tools" / "fit_chances.py")))


def test_the_fit_recovers_the_curves_behind_simulated_games():
    rng, observations = random.Random(1), []
    for _ in range(30_000):
        value, share = rng.uniform(0, 500), rng.random()
        weights = Curve(220 - 100 * share, 50 + 40 * share).wdl(value)
        observations.append((value, share, rng.choices(range(3), weights)[0]))
    columns = np.array(observations).T
    constants = tool.fit(*columns)
    assert constants == pytest.approx([220, 50, 120, 90], rel=0.06)
    [row] = [row for row in tool.calibration(constants, *columns) if row.startswith("| +0.80")]
    assert int(row.split("|")[4].split(",")[0]) == pytest.approx(50, abs=3)


def test_both_formats_are_read_on_the_searchs_own_scale(tmp_path):
    midpoint = curve_for(FULL_MATERIAL).midpoint
    positions, games = tmp_path / "positions.txt", tmp_path / "games.pgn"
    positions.write_text(f"# comment\n{chess.STARTING_FEN} | -150 | 0.0\n{chess.STARTING_FEN} | 1400 | 1.0\n")
    assert list(tool.read_positions(positions)) == [(150, 1, tool.WIN)]
    tags = '[White "Other"]\n[Black "Lancehead 1"]\n[Result "1-0"]\n\n'
    games.write_text(tags + "1. e4 {book} e5 {+1.00/9 0.1s} 2. d4 {+0.50/9 0.1s} d5 {-M3/9 0.1s} 1-0\n")
    assert list(tool.read_match(games, "Lancehead")) == [(midpoint, 1, tool.LOSS)]
