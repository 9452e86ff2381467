"""Each technique, switched on alone, does what it is for. Killers are in test_picker.py."""

from functools import cache

import chess
import pytest

from lancehead.compiled.search.correction import corrected, update_correction_history
from lancehead.compiled.search.params import TUNABLES
from lancehead.engine.bench import POSITIONS
from lancehead.formats.epd import read_epd
from searching import Player

pytestmark = pytest.mark.usefixtures("compiled")


def player_with(*techniques):
    return Player(**{name: name in techniques for name in TUNABLES if name.startswith("use_")})


@cache
def nodes_with(*techniques):
    player, nodes = player_with(*techniques), 0
    for record in read_epd(POSITIONS):
        player.controller.new_game()
        nodes += player.think(record.board, depth=5).effort.nodes
    return nodes


@pytest.mark.parametrize(
    ("technique", "share"), [("use_table", 0.85), ("use_null_move", 0.7), ("use_reductions", 0.4), ("use_pruning", 0.2)]
)
def test_it_reaches_the_same_depth_with_a_share_of_the_nodes(technique, share):
    assert nodes_with(technique) < share * nodes_with()


def test_quiescence_plays_out_captures_past_the_horizon():
    back_rank = "r3r1k1/5ppp/8/8/8/8/4RPPP/4R1K1 w - - 0 1"  # Rxe8+ Rxe8 Rxe8#
    assert player_with("use_quiescence").line(back_rank, depth=1).mate == 2
    assert player_with().line(back_rank, depth=1).mate is None


def test_only_singular_extensions_take_a_line_past_the_depth():
    def deepest_ply(*techniques):
        player = player_with("use_table", "use_pruning", *techniques)
        player.think("r1bq1rk1/pp2bppp/2n1pn2/2pp4/3P1B2/2PBPN2/PP1N1PPP/R2QK2R w KQ - 0 8", depth=9)
        return player.controller.workspace.searchers[0].selective_depth

    assert deepest_ply("use_singular") > deepest_ply() == 9


@pytest.mark.parametrize("error", [-200, 200])
def test_a_correction_moves_the_evaluation_towards_what_searches_found(error):
    player = player_with("use_correction")
    player.think(chess.Board(), depth=1)
    searcher = player.controller.workspace.searchers[0]
    before = corrected(searcher, 0, 0)
    update_correction_history(searcher, 0, 8, error)
    assert 0 < (corrected(searcher, 0, 0) - before) / error < 1
    searcher.params.use_correction = False
    assert corrected(searcher, 0, 0) == 0
