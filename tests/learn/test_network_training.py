from dataclasses import replace

import numpy as np
import pytest

import plain_network
from lancehead.compiled.network.accumulators import Accumulators
from lancehead.compiled.network.evaluate import network_score
from lancehead.compiled.network.inputs import ATTACK_INPUTS
from lancehead.engine.evaluation.network_file import BUILT_IN, read_network
from lancehead.learn import training
from lancehead.learn.loss import targets
from lancehead.learn.network.model import Method, NetworkModel
from lancehead.learn.network.parameters import Parameters
from lancehead.learn.network.tile import Gradients
from lancehead.ui.cli.main import main
from recorded_positions import board_of, positions_of

pytestmark = pytest.mark.usefixtures("compiled")


def learn(records, output, *words):
    return main(["learn", "network", str(records), "--output", str(output), *map(str, words)])


def model_of(network, width=None, loss_power=2):
    return NetworkModel.starting_from(network, width or network.width, 1, Method(0.001, loss_power))


def engine_scores(network, records):
    accumulators = Accumulators()
    return [network_score(network.compiled, accumulators, position, 0) for position in positions_of(records)]


@pytest.fixture(scope="module")
def trained(records, tmp_path_factory):
    path = tmp_path_factory.mktemp("trained") / "network"
    assert learn(records, path, "--width", 96, "--king-buckets", 4, "--epochs", 2, "--concurrency", 1) == 0
    return path


def test_a_network_learns_from_random_weights(trained, corpus):
    sample, start = corpus.first(5000), NetworkModel(Parameters.random(96, 4, 1), Method(0))
    network = read_network(trained)
    assert training.losses(model_of(network), sample, 0).mean() < 0.8 * training.losses(start, sample, 0).mean()
    assert np.count_nonzero(np.frombuffer(network.attack_rows, "i1")) > 10_000


def test_the_engine_scores_a_trained_network_as_the_trainer_does(trained, corpus):
    sample = corpus.first(1501)
    for network in map(read_network, (trained, BUILT_IN)):
        assert abs(model_of(network).predict(sample) - engine_scores(network, sample) - 0.5).max() < 0.51


@pytest.mark.parametrize("power", [2, 2.5])
def test_the_gradient_is_the_slope_of_the_loss_by_finite_differences(trained, corpus, power):
    network, sample = read_network(trained), corpus.buffer(0, seed=1, family=8)[:61]
    model, wanted, layers = model_of(network, loss_power=power), targets(sample, 0), plain_network.layers_of(network)
    inputs = [plain_network.inputs_of(board_of(record), network.king_buckets) for record in sample]
    biases = [network.output_biases[plain_network.stage_of(each)] for each in inputs]

    def loss(layers):
        scores = np.add([plain_network.weighted_sum(layers, each) for each in inputs], biases) * 400 / 255**2 / 64
        return (abs(1 / (1 + np.exp(-scores / 170)) - wanted) ** power / power).mean()

    errors, found = model.errors(model.predict(sample), wanted), []
    for tile in model.tiles:
        tile.backward(model.batch, errors, gradients := Gradients(tile))
        found.append((gradients.rows[ATTACK_INPUTS:], gradients.rows[:ATTACK_INPUTS], gradients.outputs))
    random = np.random.default_rng(1)
    for index, scale in enumerate((255, 255, 64)):
        gradient = np.concatenate([parts[index] for parts in found], -1)[..., :96].reshape(layers[index].shape)
        along = np.sign(gradient)  # and in random directions, which would show a gradient that is missing
        for direction in (along, *random.choice([-1, 1], (3, *gradient.shape))):
            step = 1e-4 * scale * direction
            above, below = ([*layers[:index], layers[index] + sign * step, *layers[index + 1 :]] for sign in (1, -1))
            slope, size = (loss(above) - loss(below)) / 2e-4, float(np.linalg.norm(gradient))
            assert (gradient * direction).sum() == pytest.approx(slope, rel=0.02, abs=0.1 * size)


def test_training_on_begins_with_the_very_network_even_if_widened(trained, corpus):
    sample = corpus.first(500)
    for start in map(read_network, (trained, BUILT_IN)):
        same = model_of(start).weights()
        assert replace(same, attack_rows=same.attack_rows[: len(start.attack_rows)]) == start
        assert engine_scores(model_of(start, start.width + 32).weights(), sample) == engine_scores(start, sample)


def test_a_widened_network_puts_its_new_units_to_use(trained, records, corpus, tmp_path):
    words = ["--start", trained, "--width", 128, "--epochs", 1, "--rate", 0.002, "--plot", tmp_path / "loss.png"]
    assert learn(records, tmp_path / "wide", *words) == 0
    wide, sample = read_network(tmp_path / "wide"), corpus.first(5000)
    before, after = (training.losses(model_of(each), sample, 0).mean() for each in (read_network(trained), wide))
    assert after < before
    new_outputs = plain_network.layers_of(wide)[2][..., 96:]
    assert (new_outputs[..., :16] + new_outputs[..., 16:]).any()
    assert (tmp_path / "loss.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(("words", "cause"), [(["--width", 32], "narrower"), (["--king-buckets", 8], "leave out")])
def test_a_start_keeps_its_units_and_buckets(trained, records, tmp_path, capsys, words, cause):
    assert learn(records, tmp_path / "network", "--start", trained, *words) == 1
    assert cause in capsys.readouterr().err


def test_a_broken_run_on_other_threads_gives_the_same_network(trained, records, tmp_path, monkeypatch, capsys):
    def save_and_stop(checkpoint, model, history, save=training.Checkpoint.save):
        save(checkpoint, model, history)
        raise KeyboardInterrupt

    path, words = tmp_path / "network", ["--width", 96, "--king-buckets", 4, "--epochs", 2, "--concurrency", 3]
    with monkeypatch.context() as patch:
        patch.setattr(training, "CHECKPOINT_SECONDS", 0)
        patch.setattr(training.Checkpoint, "save", save_and_stop)
        assert learn(records, path, *words) == 130
    assert learn(records, path, *words, "--resume", "--rate", 0.01) == 1
    assert "other settings (rate)" in capsys.readouterr().err
    assert learn(records, path, *words, "--resume") == 0
    assert path.read_bytes() == trained.read_bytes()
