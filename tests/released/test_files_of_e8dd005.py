"""Whatever users stored with the first release, e8dd005, still opens whole."""

import hashlib
import json
import lzma
from pathlib import Path

import chess
import pytest

from lancehead.compiled.evaluation.evaluate import Evaluator, evaluate
from lancehead.engine.evaluation.weights import read_weights
from lancehead.native.bridge import to_position
from uci_process import UciProcess

TABLES = Path(__file__).parents[2] / "tablebases"


def raw_evaluations(weights_file, boards):
    """The one use of internals here: reported centipawns are rescaled whenever the engine's strength changes."""
    read_weights(weights_file).install(evaluator := Evaluator())
    return [evaluate(evaluator, to_position(board)) for board in boards]


def test_a_complete_weights_file_evaluates_as_it_did(compiled, stored):
    lines = lzma.decompress((stored / "evaluations.txt.xz").read_bytes()).decode().splitlines()
    expected = {fen: int(value) for fen, value in (line.split(" | ") for line in lines)}
    found = raw_evaluations(stored / "weights.txt", [chess.Board(fen, chess960=True) for fen in expected])
    assert len(expected) > 300
    assert dict(zip(expected, found, strict=True)) == expected


@pytest.mark.parametrize("name", ["weights.txt", "weights.txt.xz"])
def test_weights_open_in_the_command_and_over_uci(lancehead, stored, name):
    fen = "r1bq1rk1/pp2bppp/2n1pn2/8/2BP4/2N2N2/PP3PPP/R1BQR1K1 w - - 0 11"
    table = lancehead("eval", fen, "--weights", name).out.splitlines()
    [total] = (line for line in table if line.startswith("Total"))
    with UciProcess() as engine:
        assert total in engine.ask(f"setoption name EvalFile value {stored / name}", f"position fen {fen}", "eval")


def test_every_position_is_learned_from(lancehead, stored):
    words = ["positions.txt", "--holdout", "positions.txt", "--start", "weights.txt", "--output", "new.txt"]
    assert "on 201 positions of 4 games" in lancehead("learn", "fit", *words, "--epochs", "1").out
    assert lancehead("eval", "--weights", "new.txt").out


def test_self_play_resumes(lancehead, stored):
    before = (stored / "positions.txt").read_text()
    lancehead("learn", "selfplay", "--games", "5", "--nodes", "300", "--output", "positions.txt", "--resume")
    after = (stored / "positions.txt").read_text()
    assert after.startswith(before)
    assert after.count("# end of game") == 5


def test_a_match_resumes(lancehead, stored):
    before = (stored / "match.pgn").read_text()
    words = ["lancehead", "lancehead", "--games", "4", "--depth", "1", "--pgn", "match.pgn", "--resume", "--json"]
    summary = json.loads(lancehead("match", *words).out)
    after = (stored / "match.pgn").read_text()
    assert after.startswith(before)
    assert after.count("[Event ") == summary["games"] == 4
    assert summary["draws"] == after.count('[Result "1/2-1/2"]') >= 2


@pytest.mark.parametrize(
    ("name", "digest", "fen", "plies_to_mate"),
    [
        ("KQvK.dtm", "83b478bfe1393b53", "8/8/8/4k3/8/8/8/KQ6 w", "17"),
        ("KRvK.dtm", "17d7e35089c80cdd", "8/8/8/4k3/8/8/8/KR6 w", "29"),
        ("KPvK.dtm", "f27eab0164c11150", "4k3/8/4K3/4P3/8/8/8/8 w", "21"),
    ],
)
def test_the_released_tables_are_probed(lancehead, name, digest, fen, plies_to_mate):
    """The built-in tables are still the release's files. Before replacing them, keep these in data/ and open them."""
    assert hashlib.sha256((TABLES / name).read_bytes()).hexdigest().startswith(digest)
    _, _, best_move, *_ = lancehead("tablebase", "probe", fen).out.splitlines()
    assert best_move.split()[-1] == plies_to_mate
