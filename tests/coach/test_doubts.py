"""The lines are given, so these tests do not depend on the scores of an evaluation."""

import chess
import pytest

from coaching import line_of
from lancehead.coach.doubts import least_loss
from lancehead.coach.material import lasting_gain

PINNED = "r4r1k/ppp3pp/2n3q1/8/1n1PN1Q1/1B3N2/PP3PPP/R5K1 w"
KEPT = "Qh4 Rxf3 Bc4 Raf8 Ng5 R3f4 Qg3 h6"
MOSTLY_BACK = "Qh4 Rxf3 Ng3 Rxb3 axb3 Rf8 h3 Qe6 Nh5 Qg6 d5 Nxd5"
SOON_BACK = "Qh4 Rxf3 Ng3 Rxb3 axb3 Rf8"
ALL_BACK = "Qh4 Rxf3 Ng3 Rxb3 axb3 Rf8 Rxa7 h6"


@pytest.mark.parametrize(
    ("defences", "loss"),
    [
        ([KEPT], "a knight"),
        ([KEPT, MOSTLY_BACK], "at least a knight"),
        ([KEPT, KEPT, SOON_BACK], "at least a knight"),
        ([KEPT, KEPT, ALL_BACK], "None"),
    ],
)
def test_only_what_every_defence_concedes_is_claimed(defences, loss):
    line = least_loss([line_of(PINNED, moves) for moves in defences], chess.BLACK)
    assert str(lasting_gain(line, chess.BLACK)) == loss
