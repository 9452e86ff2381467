import lzma
import random

import chess
import chess.pgn
import numpy as np
import pytest

from lancehead.cli.main import main
from lancehead.compiled.evaluation.evaluate import Evaluator, evaluate
from lancehead.errors import InputError
from lancehead.evaluation.weights import built_in_weights, read_weights
from lancehead.learn import fit
from lancehead.learn.dataset import Dataset
from lancehead.learn.samples import read_samples
from lancehead.native.bridge import to_position
from random_play import random_boards

pytestmark = pytest.mark.usefixtures("compiled")

GAMES = 24


def samples(path, skipped=None):
    return list(read_samples(path, lambda _: None, (skipped if skipped is not None else []).append))


@pytest.fixture(scope="module")
def labelled(compiled):
    """Positions of random games, with the built-in evaluation as their score."""
    built_in_weights().install(evaluator := Evaluator())
    boards = random_boards(11, GAMES, plies=90)
    return [(board, evaluate(evaluator, to_position(board)) * (1 if board.turn else -1)) for board in boards]


@pytest.fixture(scope="module")
def data_file(labelled, tmp_path_factory):
    path = tmp_path_factory.mktemp("data") / "positions.txt.xz"
    path.write_bytes(lzma.compress("".join(f"{board.fen()} | {score} | 0.5\r\n" for board, score in labelled).encode()))
    return path


def test_the_matrix_reproduces_the_engines_evaluation(labelled, data_file):
    data = Dataset(samples(data_file), built_in_weights())
    predicted = data.predict(np.array(built_in_weights().values, float), np.arange(len(data)))
    assert np.abs(predicted - [score for _, score in labelled]).max() < 1.001


def test_the_gradient_is_the_transpose(data_file):
    data, rng = Dataset(samples(data_file), built_in_weights()), np.random.default_rng(1)
    rows = rng.choice(len(data), 100)
    weights, errors = rng.normal(size=np.shape(built_in_weights().values)), rng.normal(size=100)
    assert data.predict(weights, rows) @ errors == pytest.approx((data.gradient(errors, rows) * weights).sum(), 1e-4)


def test_whole_games_are_held_out(data_file):
    data = Dataset(samples(data_file), built_in_weights())
    training, held_out = (set(data.games[rows]) for rows in fit.split_by_game(data, 0.25, seed=1))
    assert (len(training), len(held_out), training & held_out) == (GAMES - 6, 6, set())


def test_a_fit_learns_and_never_overwrites_unasked(data_file, tmp_path, capsys):
    output = tmp_path / "weights.txt"
    command = ["learn", "fit", str(data_file), "--output", str(output), "--result-share", "0", "--epochs", "5"]
    assert main(command) == 0
    held_out = next(line for line in capsys.readouterr().out.splitlines() if line.startswith("Held-out")).split()
    assert float(held_out[2]) < 0.9 * float(held_out[4].rstrip(")"))
    assert read_weights(output).rows_missing == 0
    assert main(command) == 1
    assert "--overwrite" in capsys.readouterr().err


def test_pgn_gives_quiet_positions_with_results_and_scores(tmp_path):
    rng, game = random.Random(1), chess.pgn.Game({"Result": "0-1"})
    node = game
    for ply in range(1, 41):
        node = node.add_variation(rng.choice(list(node.board().legal_moves)), comment=f"[%eval {ply / 100}]")
    (path := tmp_path / "games.pgn").write_text(f"{game}\n\n1. e4 e5 *\n\n1. e5 1-0\n")
    found = samples(path, skipped := [])
    quiet = [node.parent for node in game.mainline() if node.ply() > 8 and "x" not in node.san()]
    assert [(sample.score, sample.result) for sample in found] == [
        (node.ply(), 0.0) for node in quiet if not node.board().is_check()
    ]
    assert ["no result" in skipped[0], "illegal move" in skipped[1]] == [True, True]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (f"{chess.STARTING_FEN} | 10", "expected 'FEN | score | result'"),
        (f"{chess.STARTING_FEN} | nan | 1.0", "score 'nan'"),
        (f"{chess.STARTING_FEN} | 10 | 2", "result '2'"),
        ("4k3/8/8/8/8/8/4R3/4K3 w - - 0 1 | 0 | 1.0", "in check"),
        ("4k3/8/8/8/8/8/8/8 w - - 0 1 | 0 | 1.0", "no king"),
        ("# lancehead-positions 2", "version 1 only"),
    ],
)
def test_a_bad_line_is_reported_with_its_number(tmp_path, line, cause):
    (path := tmp_path / "data").write_text(f"{chess.STARTING_FEN} | 10 | 1-0\n\n{line}\n")
    with pytest.raises(InputError, match=f"line 3: .*({cause})"):
        samples(path)
