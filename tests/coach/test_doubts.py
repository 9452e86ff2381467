"""The lines and the critic's opinions are given, so these tests do not depend on the scores of an evaluation."""

import chess
import pytest
from chess.engine import Cp, Limit, PovScore

from lancehead import Engine
from lancehead.coach.coach import Coach
from lancehead.coach.doubts import least_loss, second_opinion, with_sound_reply
from lancehead.coach.lines import Analyst, Line
from lancehead.coach.material import lasting_gain


def line_of(fen, moves, score=0):
    board = chess.Board(fen)
    return Line(board.copy(), [board.push_san(san) for san in moves.split()], Cp(score))


PINNED = "r4r1k/ppp3pp/2n3q1/8/1n1PN1Q1/1B3N2/PP3PPP/R5K1 w"
KEPT = "Qh4 Rxf3 Bc4 Raf8 Ng5 R3f4 Qg3 h6"
MOSTLY_BACK = "Qh4 Rxf3 Ng3 Rxb3 axb3 Rf8 h3 Qe6 Nh5 Qg6 d5 Nxd5"
SOON_BACK = "Qh4 Rxf3 Ng3 Rxb3 axb3 Rf8"
ALL_BACK = "Qh4 Rxf3 Ng3 Rxb3 axb3 Rf8 Rxa7 h6"


@pytest.mark.parametrize(
    ("defences", "loss"),
    [
        ([KEPT], "a knight"),
        ([KEPT, MOSTLY_BACK], "material"),
        ([KEPT, KEPT, SOON_BACK], "material"),
        ([KEPT, KEPT, ALL_BACK], "None"),
    ],
)
def test_only_what_every_defence_concedes_is_claimed(defences, loss):
    line = least_loss([line_of(PINNED, moves) for moves in defences], chess.BLACK)
    assert str(lasting_gain(line, chess.BLACK)) == loss


class Opinions:
    """Holds a score for White after each last move, and a reply to it."""

    def __init__(self, **opinions):
        self.opinions = opinions

    def analyse(self, board, limit, **_):
        score, reply = self.opinions[board.peek().uci()]
        relative = PovScore(Cp(score if board.turn else -score), board.turn)
        return {"score": relative, "depth": 9, "pv": [board.parse_san(reply)]}


@pytest.mark.parametrize(("score", "is_upheld"), [(-100, True), (10, False), (90, False)])
def test_the_critic_must_find_the_better_move_better(score, is_upheld):
    critic = Analyst(Opinions(g2g4=(score, "d5"), e2e4=(20, "e5")), Limit())
    played, better = line_of(chess.STARTING_FEN, "g4 d5", -100), line_of(chess.STARTING_FEN, "e4 e5", 20)
    assert bool(second_opinion(critic, played, better)) == is_upheld


@pytest.mark.parametrize(("score", "reply"), [(-90, "h7h5"), (50, "d7d5")])
def test_a_reply_that_the_critic_refutes_is_not_quoted(score, reply):
    critic = Analyst(Opinions(h7h5=(score, "g5")), Limit())
    played, its_own = line_of(chess.STARTING_FEN, "g4 h5", -100), line_of(chess.STARTING_FEN, "g4 d5", -100)
    assert with_sound_reply(critic, played, its_own).moves[1].uci() == reply


@pytest.mark.parametrize(("before", "after"), [(-700, -1100), (1100, 700)])
def test_a_piece_dropped_in_a_decided_game_gets_no_word(before, after):
    played, best = line_of(PINNED, KEPT, after), line_of(PINNED, "Qxg6 hxg6", before)
    assert Coach(Opinions(), Limit()).compare(played, best) is None


def test_the_critic_is_the_network_and_leaves_the_coachs_engine_alone(compiled):
    boards = [chess.Board(PINNED), chess.Board()]
    with Engine() as engine, Engine() as network:
        network.configure({"Use NNUE": True})
        linear, analyst = list(engine.evaluate(boards)), Analyst(engine, Limit())
        critics_engine = analyst.critic.engine
        assert list(critics_engine.evaluate(boards)) == list(network.evaluate(boards))
        assert list(engine.evaluate(boards)) == linear
        del analyst
        assert critics_engine.returncode.done()
