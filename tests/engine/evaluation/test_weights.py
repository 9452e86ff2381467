import pytest

from lancehead.engine.evaluation.weights import Weights, built_in_weights, read_weights, write_weights
from lancehead.errors import InputError
from searching import Player

PAWN_UP = "rnbqkbnr/ppp1pppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"
DEAR_PAWNS = "lancehead-weights 1\nmaterial 2000/2000 300/300 300/300 500/500 900/900\n"


def test_the_built_in_file_is_complete_and_read_as_written(tmp_path):
    assert built_in_weights().rows_missing == 0
    write_weights(tmp_path / "weights", built_in_weights())
    assert read_weights(tmp_path / "weights") == built_in_weights()


def test_pair_tables_can_be_left_out(tmp_path):
    write_weights(tmp_path / "weights", weights := Weights(built_in_weights().values))
    assert read_weights(tmp_path / "weights") == weights


def test_a_file_that_lacks_features_keeps_the_built_in_ones(tmp_path):
    (path := tmp_path / "weights").write_text(DEAR_PAWNS.replace("\n", "  # a remark\r\n"), encoding="utf-16")
    weights = read_weights(path)
    assert weights.values[0] == (2000, 2000)
    assert (weights.values[5:], weights.pairs) == (built_in_weights().values[5:], built_in_weights().pairs)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no weights"),
        ("tempo 1/1", "line 1: this is not a weights file"),
        ("lancehead-weights 3\ntempo 1/1", "version 2, not 3"),
        ("lancehead-weights 2\npairs eJwDAAAAAAE=", "pair tables are damaged or cut short"),
        ("lancehead-weights 2\npairs é", "pair tables are damaged or cut short"),
        ("lancehead-weights 1\ntenpo 1/1", "line 2: 'tenpo' is not a feature"),
        ("lancehead-weights 1\ntempo 1/1\ntempo 2/2", "line 3: 'tempo' is given twice"),
        ("lancehead-weights 1\nmaterial 1/1 2/2", "needs 5 weights, not 2"),
        ("lancehead-weights 1\ntempo 1.5/1", "not two whole numbers"),
        ("lancehead-weights 1\ntempo 1/99999", "not between"),
    ],
)
def test_a_broken_file_is_refused_with_its_cause(tmp_path, text, cause):
    (path := tmp_path / "weights").write_text(text, encoding="utf-8")
    with pytest.raises(InputError, match=cause):
        read_weights(path)


def test_eval_file_changes_play_and_a_broken_one_does_not(compiled, tmp_path):
    (path := tmp_path / "my weights.txt").write_text(DEAR_PAWNS)
    player = Player()
    normal = player.line(PAWN_UP, depth=2).value
    player.set(EvalFile=path)
    assert (changed := player.line(PAWN_UP, depth=2).value) > normal + 1000
    with pytest.raises(InputError, match=r"missing\.txt"):
        player.set(EvalFile=tmp_path / "missing.txt")
    player.controller.new_game()
    assert player.line(PAWN_UP, depth=2).value == changed
    player.set(EvalFile="<empty>")
    assert player.line(PAWN_UP, depth=2).value == normal
