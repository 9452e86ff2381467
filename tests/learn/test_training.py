import gzip
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pytest

from evaluators import evaluator_with, random_weights
from lancehead.compiled.evaluation.endgames import CLEAR_LEAD
from lancehead.compiled.evaluation.evaluate import evaluate
from lancehead.compiled.evaluation.scores import FULL_SCALE
from lancehead.engine.evaluation.weights import read_weights
from lancehead.learn import training
from lancehead.learn.data.corpus import open_corpus
from lancehead.learn.data.layouts import RECORD
from lancehead.learn.data.record_file import HEADER_SIZE
from lancehead.learn.linear import LinearModel
from lancehead.learn.loss import mean_over_games
from lancehead.ui.cli.main import main
from random_play import random_boards
from recorded_positions import positions_of

pytestmark = pytest.mark.usefixtures("compiled")


def held_out_loss(capsys):
    words = next(line for line in capsys.readouterr().out.splitlines() if line.startswith("Held-out")).split()
    return float(words[2].rstrip(",")), words


def test_whole_games_are_held_out_and_an_epoch_brings_each_other_record_once(corpus):
    kept, held_out = corpus.split()
    epoch = np.concatenate([kept.buffer(number, seed=1) for number in range(kept.buffer_count())])
    assert 0.03 < len(held_out) / len(corpus) < 0.07
    assert epoch["game"].max() < held_out.buffer(0, seed=1)["game"].min()
    together = np.concatenate([epoch, held_out.buffer(0, seed=1)])
    assert np.array_equal(np.sort(together["occupied"]), np.sort(corpus.first(10**6)["occupied"]))
    assert (np.diff(epoch["game"].astype(int)) != 0).mean() > 0.9


def test_the_margin_covers_the_true_mean_though_positions_of_a_game_err_together():
    random, games = np.random.default_rng(1), np.repeat(np.arange(100, dtype=np.uint32), 30)
    estimates = [mean_over_games(random.normal(size=100)[games] + random.normal(size=3000), games) for _ in range(400)]
    assert 0.91 < np.mean([abs(each.mean) < each.margin for each in estimates]) < 0.98


@pytest.mark.parametrize("with_pairs", [False, True])
def test_the_linear_model_scores_as_the_engine_does(corpus, with_pairs):
    weights, sample = random_weights(with_pairs), corpus.buffer(0, seed=1)[:500]
    evaluator, predicted = evaluator_with(weights), LinearModel(weights).predict(sample)
    errors = predicted - [evaluate(evaluator, position) for position in positions_of(sample)]
    assert np.isnan(errors).mean() < 0.05
    rounding = 2 * CLEAR_LEAD / FULL_SCALE if with_pairs else 0  # the engine's scale for a slight lead is whole
    assert np.nanmax(abs(errors)) < 1.01 + rounding


def test_a_fit_learns_resumes_to_the_same_weights_and_spares_other_files(records, tmp_path, capsys, monkeypatch):
    def fit(output, *words):
        return main(["learn", "fit", str(records), "--output", str(output), "--epochs", "2", *words])

    def save_and_stop(checkpoint, model, history, save=training.Checkpoint.save):
        save(checkpoint, model, history)
        raise KeyboardInterrupt

    whole, broken = tmp_path / "whole", tmp_path / "broken"
    assert fit(whole, "--result-share", "0") == 0
    loss, words = held_out_loss(capsys)
    assert loss < 0.8 * float(words[4].rstrip(")"))
    with monkeypatch.context() as patch:
        patch.setattr(training, "CHECKPOINT_SECONDS", 0)
        patch.setattr(training.Checkpoint, "save", save_and_stop)
        assert fit(broken, "--result-share", "0") == 130
    for output, words, cause in (
        (whole, [], "--overwrite"),
        (records, ["--overwrite"], "input"),
        (broken, [], "--resume"),
        (broken, ["--resume"], "other settings (result share)"),
    ):
        capsys.readouterr()
        assert fit(output, *words) == 1
        assert cause in capsys.readouterr().err
    with TemporaryDirectory() as folder:
        data = bytearray(records.read_bytes())
        data[HEADER_SIZE + 32 * 9000 + 28] ^= 1  # one score
        (edited := Path(folder, "edited")).write_bytes(data)
        assert main(["learn", "fit", str(edited), "--output", str(broken), "--epochs", "2", "--resume"]) == 1
        assert "content of the data" in capsys.readouterr().err
    assert fit(broken, "--result-share", "0", "--resume") == 0
    assert read_weights(broken) == read_weights(whole)
    assert sorted(tmp_path.iterdir()) == [broken, whole]


def test_fitting_pairs_lowers_the_loss(corpus):
    model, sample = LinearModel(random_weights(with_pairs=False), fits_pairs=True), corpus.buffer(0, seed=1)[:2000]
    found = [model.learn(sample, training.targets(sample, 0), step, pace=0.3) for step in range(1, 9)]
    assert found[-1] < 0.7 * found[0]
    assert len(set(model.weights().pairs)) > 3


def test_a_damaged_record_is_named(records, tmp_path, capsys):
    data = bytearray(records.read_bytes())
    data[HEADER_SIZE : HEADER_SIZE + 8] = b"\xff" * 8
    (path := tmp_path / "damaged").write_bytes(data)
    assert main(["learn", "fit", str(path), "--output", str(tmp_path / "weights")]) == 1
    assert "a record of game 0 is no position" in capsys.readouterr().err


def test_compressed_records_and_piped_text_are_read_whole(records, tmp_path):
    (packed := tmp_path / "records.gz").write_bytes(gzip.compress(records.read_bytes(), 1))
    with ExitStack() as files:
        found = open_corpus([packed], None, files).first(10**6)
    assert np.array_equal(found["occupied"], np.fromfile(records, RECORD, offset=HEADER_SIZE)["occupied"])
    lines = [f"{board.fen()} | 0 | 0.5\n" for board in random_boards(1, 4, plies=90)]
    script = "import contextlib, pathlib, lancehead.native.machine_code as m, lancehead.learn.data.corpus as c\n"
    script += "m.load(); print(len(c.open_corpus([pathlib.Path('-')], None, contextlib.ExitStack())))"
    piped = subprocess.run([sys.executable, "-c", script], input="".join(lines), capture_output=True, text=True)
    assert int(piped.stdout) == len(lines)
