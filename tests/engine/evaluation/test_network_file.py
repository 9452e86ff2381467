import gzip

import chess
import pytest

from evaluators import random_network
from lancehead import Engine
from lancehead.engine.evaluation.network_file import BUILT_IN, MAGIC, read_network, write_network
from lancehead.errors import InputError
from searching import Player

FEN = "r1bq1rk1/pp2bppp/2n1pn2/8/2BP4/5N2/PP3PPP/R1BQR1K1 b - - 0 11"  # lopsided, so that evaluations seldom agree


@pytest.fixture
def path(tmp_path):
    write_network(path := tmp_path / "my network", random_network())
    return path


def test_a_network_is_read_as_written_even_if_compressed(path):
    assert read_network(path) == random_network()
    path.write_bytes(gzip.compress(path.read_bytes(), 1))
    assert read_network(path) == random_network()


def test_the_built_in_network_is_small():
    assert len(read_network(BUILT_IN).piece_rows) < BUILT_IN.stat().st_size < 20_000_000


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda data: b"", "not a Lancehead network"),
        (lambda data: b"lancehead-weights 1\n", "not a Lancehead network"),
        (lambda data: MAGIC + b"\3" + data[len(MAGIC) + 1 :], "versions 1 and 2, not 3"),
        (lambda data: MAGIC + b"\1\0\xff\xff\xff\x7f" + data[len(MAGIC) + 6 :], "shape is impossible"),
        (lambda data: data[:-40], "cut short"),
        (lambda data: data + b"\n", "checksum"),
        (lambda data: data[:999] + bytes([data[999] ^ 1]) + data[1000:], "checksum"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(path, damage, cause):
    path.write_bytes(damage(path.read_bytes()))
    with pytest.raises(InputError, match=cause):
        read_network(path)


def test_the_options_choose_the_evaluation_and_a_bad_file_changes_nothing(compiled, path):
    def value():
        player.controller.new_game()
        return player.line(FEN, depth=3).value

    player = Player()
    linear = value()
    player.set(**{"NNUE File": path})
    assert value() == linear
    player.set(**{"Use NNUE": True})
    assert (own := value()) != linear
    with pytest.raises(InputError, match="missing"):
        player.set(**{"NNUE File": path.with_name("missing")})
    assert value() == own
    player.set(**{"NNUE File": "<empty>"})
    assert value() not in (own, linear)
    player.set(**{"Use NNUE": False})
    assert value() == linear


def test_sparring_and_explanations_stay_linear(compiled, path):
    options, board = {"Use NNUE": True, "NNUE File": str(path)}, chess.Board(FEN)
    with Engine() as linear, Engine() as other:
        other.configure(options)
        assert other.explain(board) == linear.explain(board)
    sparring = Player(**options, UCI_LimitStrength=True)
    assert sparring.controller.workspace.searchers[0].network.width == 0


@pytest.mark.parametrize("threads", [1, 2])
def test_known_endings_and_the_fifty_move_rule_hold_with_the_network(compiled, threads):
    player = Player(**{"Use NNUE": True}, Threads=threads)
    for drawn in ("7k/8/7P/7P/8/8/8/4KB2 w", "8/8/8/4k3/8/8/8/1N2K1N1 w", "6k1/8/8/8/8/8/P7/1Q4K1 b - - 99 90"):
        assert abs(player.line(drawn, depth=6).value) < 60, drawn
    assert player.line("8/8/8/4k3/8/8/8/2B1KB2 w", depth=4).value > 1000
