import math
import random
import threading
from collections import Counter
from itertools import pairwise

import chess
import pytest

from lancehead.compiled.search.values import MATE
from lancehead.engine.controller import Controller
from lancehead.engine.search.limits import Control, Limits
from lancehead.engine.search.reports import Line, Listener
from lancehead.engine.search.sparring import choose, level_for
from lancehead.options import OPTIONS

MIDDLEGAME = "r1bq1rk1/pp2nppp/4pb2/3n4/3PB3/2N2N2/PP3PPP/R1BQR1K1 w - - 8 12"

pytestmark = pytest.mark.usefixtures("compiled")


class Recorder(Listener):
    def __init__(self):
        self.reports = []

    def on_report(self, report):
        self.reports.append(report)


def partner(elo, **options):
    controller = Controller(print)
    controller._random.seed(1)
    for name, value in {"UCI_LimitStrength": True, "UCI_Elo": elo, **options}.items():
        controller.set_option(name, str(value))
    return controller


def search(controller, board, **limits):
    return controller.search(board, Limits(**limits), Control(), Listener())


def test_a_higher_level_is_stronger_in_every_way():
    option = OPTIONS["elo"]
    for weak, strong in pairwise(map(level_for, range(option.low, option.high + 1, 25))):
        assert weak.nodes < strong.nodes
        assert weak.tolerance > strong.tolerance
        assert weak.haste >= strong.haste >= 0


def test_worse_moves_are_rarer_and_a_mate_is_not_thrown_away():
    rng, lines = random.Random(1), [Line((), value, 1, 1) for value in (30, -20, -2000, 4 - MATE)]
    counts = Counter(choose(lines, 50, rng).value for _ in range(4000))
    assert counts.keys() == {30, -20}
    assert counts[30] / counts[-20] == pytest.approx(math.e, rel=0.15)
    assert choose([*lines, Line((), MATE - 9, 1, 1)], 200, rng).mate == 5


@pytest.mark.parametrize("line_count", [1, 2, 7])
def test_the_user_sees_the_lines_asked_for(line_count):
    controller, board, heads = partner(900, MultiPV=line_count, Threads=2), chess.Board(MIDDLEGAME), set()
    for _ in range(30):
        recorder = Recorder()
        final = controller.search(board, Limits(clock=60), Control(), recorder)
        for report in (*recorder.reports, final):
            assert len({line.moves[0] for line in report.lines}) == len(report.lines) == line_count
            assert all(board.variation_san(line.moves) for line in report.lines)
        heads.add(final.lines[0].moves[0])
    assert len(heads) > 2


def test_the_users_limits_still_hold():
    board = chess.Board(MIDDLEGAME)
    assert search(partner(2600), board, depth=2).lines[0].depth <= 2
    assert search(partner(2600), board, nodes=500).effort.nodes < 1000
    controller, bad_capture = partner(800), board.parse_san("Bxh7+")
    assert {search(controller, board, root_moves=[bad_capture]).lines[0].moves[0] for _ in range(20)} == {bad_capture}


@pytest.mark.parametrize("pondering", [False, True])
def test_the_move_is_held_back_until_it_is_asked_for(pondering):
    control = Control(pondering)
    timer = threading.Timer(0.2, control.ponder_hit if pondering else control.stop)
    timer.start()
    report = partner(800).search(chess.Board(), Limits(clock=60, infinite=not pondering), control, Listener())
    assert control.elapsed() >= 0.15
    assert report.lines[0].moves


def test_full_strength_returns_unharmed():
    controller, board = partner(800), chess.Board(MIDDLEGAME)
    for _ in range(20):
        search(controller, board)
    controller.set_option("UCI_LimitStrength", "false")
    controller.new_game()
    assert search(controller, board, depth=8).lines == search(Controller(print), board, depth=8).lines


def test_a_club_player_beats_a_beginner():
    wins = 0
    for color in chess.COLORS * 2:
        board, players = chess.Board(), {color: partner(1900), not color: partner(800)}
        players[color]._random.seed(wins)
        while not board.is_game_over():
            board.push(search(players[board.turn], board).lines[0].moves[0])
        wins += board.outcome().winner == color
    assert wins >= 3
