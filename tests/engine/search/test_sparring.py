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
from lancehead.engine.search.reports import Listener
from lancehead.engine.search.sparring import thinking
from lancehead.engine.search.sparring.instinct import Attention, instinct
from lancehead.engine.search.sparring.levels import level_for
from lancehead.engine.search.sparring.thinking import choose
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
        assert weak.focus <= strong.focus
        assert weak.tolerance > strong.tolerance
        assert 1 <= weak.breadth < strong.breadth


def test_worse_moves_are_rarer_and_a_mate_is_not_thrown_away():
    rng, values = random.Random(1), [30, -20, -2000, 4 - MATE]
    counts = Counter(choose(values, [0] * 4, 50, rng) for _ in range(4000))
    assert counts.keys() == {0, 1}
    assert counts[0] / counts[1] == pytest.approx(math.e, rel=0.15)
    assert choose([*values, MATE - 9], [5, 5, 5, 5, -5], 200, rng) == 4


def test_moves_are_noticed_by_their_odds():
    rng, appeals = random.Random(1), {"plain": 0, "striking": math.log(3)}
    counts = Counter(Attention(1, rng).notice(appeals, 1)[0] for _ in range(4000))
    assert counts["striking"] / counts["plain"] == pytest.approx(3, rel=0.1)


@pytest.mark.parametrize(
    ("striking", "faint"),
    [
        (("6k1/p7/8/3n4/2B5/8/P7/7K w - - 0 30", "Bxd5+"), ("6k1/p7/8/3n4/2B5/8/P7/7K w - - 0 30", "Bb3")),
        (("6k1/p7/8/8/8/8/P7/2R4K w - - 0 30", "Rc8+"), ("6k1/p7/8/8/8/8/P7/2R4K w - - 0 30", "Rc6")),
        (("7k/p7/8/8/4N3/8/P7/K7 w - - 0 30", "Nc5"), ("7k/p7/4N3/8/8/8/P7/K7 w - - 0 30", "Nc5")),
        (("7k/p7/8/3n4/2B5/8/P7/K7 w - - 0 30", "Bxd5"), ("7k/p7/8/3n4/8/8/P7/K6B w - - 0 30", "Bxd5")),
    ],
    ids=["capture", "check", "backward", "long"],
)
def test_what_catches_the_eye(striking, faint):
    def appeal(fen, san):
        board = chess.Board(fen)
        return instinct(board, board.legal_moves)[board.parse_san(san)]

    assert appeal(*striking) > appeal(*faint)


def test_instinct_is_the_same_for_both_colours():
    rng, board = random.Random(3), chess.Board(MIDDLEGAME)
    mirror = board.mirror()
    while board.ply() < 150 and not board.is_game_over():
        mirror.fullmove_number = board.fullmove_number
        moves = {
            move: chess.Move(move.from_square ^ 56, move.to_square ^ 56, move.promotion) for move in board.legal_moves
        }
        assert list(instinct(board, moves).values()) == list(instinct(mirror, moves.values()).values())
        board.push(move := rng.choice(list(moves)))
        mirror.push(moves[move])


@pytest.mark.parametrize("elo", [800, 1500])
def test_a_level_opens_as_people_do_without_a_book(elo):
    controller, board = partner(elo), chess.Board()
    counts = Counter(board.san(search(controller, board).lines[0].moves[0]) for _ in range(60))
    assert sum(counts[san] for san in ("e4", "d4", "Nf3", "c4")) >= 56


@pytest.mark.parametrize(("appeal_of_the_mate", "played"), [(9, "Kf1"), (-9, "Rxb7")])
def test_a_move_seems_good_if_its_refutation_goes_unnoticed(monkeypatch, appeal_of_the_mate, played):
    def eye(_, moves):
        return {move: appeal_of_the_mate if move.uci() == "d2d1" else 0 for move in moves}

    monkeypatch.setattr(thinking, "instinct", eye)
    controller, board = partner(1400), chess.Board("6k1/1p3ppp/8/8/8/8/3r1PPP/1R4K1 w - - 0 30")
    moves = [board.parse_san("Rxb7"), board.parse_san("Kf1")]
    counts = Counter(board.san(search(controller, board, root_moves=moves).lines[0].moves[0]) for _ in range(40))
    assert counts[played] > 25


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


def test_chess960_is_played_with_its_castling():
    controller, board = partner(1500, UCI_Chess960=True), chess.Board("1r2k3/ppp5/8/8/8/8/5PPP/6KR w Hb", chess960=True)
    assert search(controller, board, root_moves=[board.parse_san("O-O")]).lines[0].moves[0] == board.parse_san("O-O")


def test_a_weak_level_still_mates_a_bare_king():
    board, players = chess.Board("8/8/8/3k4/8/8/8/R3K3 w"), {chess.WHITE: partner(1000), chess.BLACK: partner(1500)}
    while not board.is_game_over(claim_draw=True):
        board.push(search(players[board.turn], board).lines[0].moves[0])
    assert board.is_checkmate()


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
