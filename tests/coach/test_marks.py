import math

import pytest
from chess.engine import Mate

from coaching import line_of
from lancehead.coach.marks import BLUNDER, INACCURACY, MISTAKE, gives_away_the_queen, is_doubtful, mark_for, mark_of


def symbol(played, better):
    mark = mark_of(line_of("", "a3", played), line_of("", "e4", better))
    return mark.symbol if mark else ""


@pytest.mark.parametrize(
    ("lost", "expected"), [(-0.5, None), (0.049, None), (0.6 - 0.55, "?!"), (0.1, "?"), (0.15, "??")]
)
def test_the_thresholds(lost, expected):
    assert getattr(mark_for(lost), "symbol", None) == expected


def test_scores_are_marked_by_lichesss_published_formula():
    def chances(centipawns):
        return 2 / (1 + math.exp(-0.00368208 * centipawns)) - 1

    for better in range(-900, 901, 37):
        for played in range(-900, better, 23):
            grade = sum(chances(better) - chances(played) >= step for step in (0.1, 0.2, 0.3))
            assert symbol(played, better) == ("", "?!", "?", "??")[grade]


@pytest.mark.parametrize(
    ("played", "better", "expected"),
    [
        (-180, 0, "??"),
        (Mate(-1), -2000, "??"),
        (Mate(-1), Mate(-6), "??"),
        (Mate(-1), Mate(-2), ""),
        (Mate(-3), -2000, "?!"),
        (Mate(-3), -800, "?"),
        (Mate(-3), -600, "??"),
        (2000, Mate(1), "?"),
        (Mate(2), Mate(1), "?"),
        (2000, Mate(2), "?!"),
        (600, Mate(4), "??"),
        (Mate(4), Mate(3), ""),
        (2000, Mate(9), ""),
    ],
)
def test_a_mate_in_one_is_never_a_mere_inaccuracy(played, better, expected):
    assert symbol(played, better) == expected


@pytest.mark.parametrize(
    ("played", "score", "better", "is_given"),
    [
        ("Qd5 Rxd5 Kf1 Kf8", -1500, "Qe2 Kf8", True),
        ("Qd5 Rxd5 Kf1 Kf8", 600, "Qe2 Kf8", True),
        ("Qxd8+ Bxd8 Kf1 Kf8", -1500, "Qe2 Kf8", True),
        ("Qxd8+ Bxd8 Kf1 Kf8", 600, "Qe2 Kf8", False),  # to simplify a won game
        ("Qd5 Rxd5 Kf1 Kf8", -1500, "Qd4 Rxd4 Kf1 Kf8", False),
    ],
)
def test_the_queen_counts_however_the_game_stands(played, score, better, is_given):
    start = "3r2k1/4bppp/8/8/8/8/5PPP/3Q2K1 w"
    assert gives_away_the_queen(line_of(start, played, score), line_of(start, better, score + 400)) == is_given


@pytest.mark.parametrize(
    ("mark", "played", "better", "expected"),
    [
        (INACCURACY, 250, 340, True),
        (INACCURACY, -240, -150, False),
        (MISTAKE, -600, -350, True),
        (BLUNDER, 400, 1200, False),
    ],
)
def test_a_slight_mark_in_a_lopsided_game_needs_proof(mark, played, better, expected):
    assert is_doubtful(mark, line_of("", "a3", played), line_of("", "e4", better)) == expected
