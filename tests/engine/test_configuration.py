import chess

from lancehead.options import OPTIONS
from searching import Player


def test_a_default_that_a_build_changes_is_in_force_from_the_start(compiled, monkeypatch):
    linear, network = (Player(**{"Use NNUE": choice}).line(chess.Board(), depth=6) for choice in (False, True))
    monkeypatch.setitem(OPTIONS, "use_network", OPTIONS["use_network"]._replace(default=True))
    player = Player()
    assert player.controller.settings.use_network
    assert player.line(chess.Board(), depth=6) == network != linear
