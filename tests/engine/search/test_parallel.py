import chess
import pytest

from lancehead.compiled.search.correction import corrected, update_correction_history
from lancehead.compiled.search.values import mate_in, mated_in
from lancehead.engine.search.clock import Clock
from lancehead.engine.search.deepening import Variation
from lancehead.engine.search.limits import Control, Limits
from lancehead.engine.search.reports import Listener
from lancehead.engine.search.voting import elect
from searching import Player


@pytest.mark.parametrize(
    ("threads", "elected"),
    [
        ([(1, 20, 12), (1, 18, 13)], 1),  # agreed on the move, so the deeper line
        ([(1, 20, 13), (2, 45, 12)], 1),  # a better move, found a ply sooner
        ([(1, 20, 12), (2, 20, 12)], 0),
        ([(2, 22, 12), (1, 20, 12), (1, 21, 13)], 2),  # two against one
        ([(1, 900, 30), (2, mate_in(9), 10), (3, mate_in(7), 8)], 2),
        ([(1, -900, 30), (2, mated_in(8), 10)], 1),
    ],
)
def test_threads_vote_by_depth_and_score_but_a_proof_wins(threads, elected):
    candidates = [Variation([move], value, depth, depth) for move, value, depth in threads]
    assert elect(candidates) is candidates[elected]


def test_one_threads_corrections_serve_the_others_until_a_new_game(compiled):
    player = Player(Threads=2, Hash=1)
    player.think(chess.Board(), depth=1)
    first, second = player.controller.workspace.searchers
    before = corrected(second, 0, 0)
    update_correction_history(first, 0, 8, 200)
    assert corrected(second, 0, 0) > before
    player.controller.new_game()
    assert not any(bytes(second.corrections[0]))


def test_the_clock_hears_how_far_the_score_has_fallen_since_our_last_move(compiled, monkeypatch):
    player, drops = Player(Hash=1, OwnBook=False), []
    monkeypatch.setattr(Clock, "earliest", 0)
    monkeypatch.setattr(Clock, "has_thought_enough", lambda clock, stability, share, drop: drops.append(drop))
    a_queen_down = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNB1KBNR w KQkq - 0 2"
    player.think(chess.Board(), clock=1000, depth=6)
    player.think(a_queen_down, clock=1000, depth=6)
    assert drops[-1] > 400
    player.controller.new_game()
    player.think(a_queen_down, clock=1000, depth=6)
    assert drops[-1] < 200


@pytest.mark.parametrize(("clock", "seconds", "depths"), [(None, 0, [1, 2, 3]), (1000, 0, []), (1000, 1, [1, 2, 3])])
def test_only_a_game_on_the_clock_keeps_its_first_moments_to_itself(compiled, monkeypatch, clock, seconds, depths):
    heard, listener = [], Listener()
    listener.on_report = lambda report: heard.append(report.lines[0].depth)
    monkeypatch.setattr(Control, "elapsed", lambda control: seconds)
    report = Player(OwnBook=False).controller.search(chess.Board(), Limits(depth=4, clock=clock), Control(), listener)
    assert (heard, report.lines[0].depth) == (depths, 4)
