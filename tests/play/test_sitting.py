import chess
import pytest

from lancehead.errors import InputError
from lancehead.play import sitting as sitting_module
from lancehead.play.clock import TimeControl
from lancehead.play.game import Game
from lancehead.play.sitting import Sitting

E4, G4 = chess.Move.from_uci("e2e4"), chess.Move.from_uci("g2g4")


class Table:
    """Stands in for the time, the opponent, the adviser and the store."""

    def __init__(self):
        self.now, self.saved = 100.0, []

    def monotonic(self):
        return self.now

    def think(self, game):
        self.now += 2
        return next(iter(game.board.legal_moves)), 2

    def hint(self, board):
        self.now += 1000

    def warning(self, board, move):
        self.now += 1000
        return "careful" if move == G4 else None

    def sit(self, **settings):
        game = Game.begin(chess.Board(), chess.WHITE, TimeControl(60))
        return Sitting(game, self, self, lambda: self.saved.append(game.text()), **settings)


@pytest.fixture
def table(monkeypatch):
    monkeypatch.setattr(sitting_module, "time", table := Table())
    return table


def times(sitting):
    return sitting.time_left(chess.WHITE), sitting.time_left(chess.BLACK)


def test_the_clock_runs_for_thought_but_not_for_advice(table):
    sitting = table.sit(is_coached=True)
    table.now += 5
    sitting.hint()
    table.now += 1
    assert times(sitting) == (54, 60)
    assert (sitting.move(G4), table.saved) == ("careful", [])
    assert sitting.move(G4) is None
    sitting.reply()
    assert times(sitting) == (54, 58)
    assert Game.from_text(table.saved[-1]).clocks() == sitting.game.clocks()
    sitting.undo()
    assert (times(sitting), len(table.saved)) == ((60, 60), 3)


@pytest.mark.parametrize("act", [Sitting.check_flag, lambda sitting: sitting.move(E4)])
def test_a_fallen_flag_is_seen_and_saved_once(table, act):
    sitting = table.sit()
    assert not sitting.check_flag()
    table.now += 61
    act(sitting)
    assert not sitting.check_flag()
    [saved] = map(Game.from_text, table.saved)
    assert (saved.ending.reason, saved.board.move_stack, times(sitting)) == ("White loses on time", [], (0, 60))


def test_the_clocks_stop_with_the_game(table):
    sitting = table.sit()
    table.now += 3
    sitting.resign()
    table.now += 100
    assert (times(sitting), sitting.check_flag()) == ((57, 60), False)


def test_what_cannot_be_done_now_is_refused(table):
    sitting = table.sit()

    def refusal(act, *arguments):
        before = sitting.game.text()
        with pytest.raises(InputError) as error:
            act(*arguments)
        assert sitting.game.text() == before
        return str(error.value)

    assert refusal(sitting.reply) == "It is White's move."
    assert refusal(sitting.undo) == "You have no move to take back."
    assert refusal(sitting.move, chess.Move.null()) == "0000 is not a legal move."
    sitting.move(E4)
    assert refusal(sitting.move, chess.Move.from_uci("e7e5")) == "It is Black's move."
    sitting.resign()
    assert {refusal(act) for act in (sitting.reply, sitting.hint, sitting.resign)} == {"The game is over."}
