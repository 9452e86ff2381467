import pytest
from chess.engine import Cp, Mate

from lancehead.lab.games.notation import format_score


@pytest.mark.parametrize(
    ("score", "in_moves", "in_plies"),
    [(Mate(1), "+M1", "+M1"), (Mate(3), "+M3", "+M5"), (Mate(-2), "-M2", "-M4"), (Cp(-31), "-0.31", "-0.31")],
)
def test_scores(score, in_moves, in_plies):
    assert (format_score(score), format_score(score, mate_in_plies=True)) == (in_moves, in_plies)
