"""`EvalFile` with either evaluation, and which of them `eval` says is in use."""

import gzip

import chess
import pytest

from evaluators import random_network
from lancehead import Engine
from lancehead.engine.evaluation import weights
from lancehead.engine.evaluation.eval_file import read_eval_file
from lancehead.engine.evaluation.network_file import write_network
from lancehead.errors import InputError
from searching import Player
from uci_process import UciProcess

pytestmark = pytest.mark.usefixtures("compiled")
FEN = "r1bq1rk1/pp2bppp/2n1pn2/8/2BP4/5N2/PP3PPP/R1BQR1K1 b - - 0 11"  # lopsided, so that evaluations seldom agree


@pytest.fixture
def network(tmp_path):
    write_network(path := tmp_path / "5A1B2C3D.txt", random_network())
    return path


def value(player, **options):
    player.set(**options)
    player.controller.new_game()
    return player.line(FEN, depth=3).value


def test_a_network_is_played_with_until_the_option_is_changed(network):
    player = Player()
    linear, own = value(player), value(Player(), **{"NNUE File": network, "Use NNUE": True})
    assert value(player, EvalFile=network) == own != linear
    assert value(player, **{"Use NNUE": False}) == value(player, **{"Use NNUE": True}) == own
    with pytest.raises(InputError, match="missing"):
        player.set(EvalFile=network.with_name("missing"))
    assert value(player) == own
    assert value(player, EvalFile="<empty>") not in (own, linear)
    assert value(player, EvalFile=network, **{"Use NNUE": False}) == own
    assert value(player, EvalFile=weights.BUILT_IN) == linear


def test_content_tells_the_two_apart(network, tmp_path):
    network.write_bytes(gzip.compress(network.read_bytes(), 1))
    assert read_eval_file(network) == random_network()
    (path := tmp_path / "weights.nnue").write_text(weights.BUILT_IN.read_text(), encoding="utf-16")
    assert read_eval_file(path) == weights.built_in_weights()
    path.write_bytes(b"\x20\x2f\xf3\x7a" + bytes(range(256)))
    with pytest.raises(InputError, match="those of other engines cannot be used"):
        read_eval_file(path)


def test_eval_names_the_evaluation_in_use(network):
    with Engine() as library:
        library.configure({"EvalFile": str(network)})
        [score] = library.evaluate([chess.Board(FEN)])
    with UciProcess() as engine:
        linear = engine.ask(f"position fen {FEN}", "eval")
        assert linear[-1] == "This is the linear evaluation, which the search uses."
        *table, which, last = engine.ask(f"setoption name EvalFile value {network}", "eval")
        assert table == linear[:-1] and "The search uses the network" in which
        assert last == f"Network evaluation: {score / 100:+.2f} for White."
        assert engine.ask("setoption name UCI_LimitStrength value true", "eval") == linear
        assert "No such file" in engine.ask("setoption name EvalFile value -")[0]
