import random

import chess
import chess.pgn
import pytest

from lancehead.errors import InputError
from lancehead.files.text import read_lines
from lancehead.learn.data.samples import read_samples

pytestmark = pytest.mark.usefixtures("compiled")


def samples(path, skipped=None):
    return list(read_samples(read_lines(path), path, (skipped if skipped is not None else []).append))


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
