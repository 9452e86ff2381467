import chess
import pytest

from lancehead.lab.games.limits import Clocks, Limit
from lancehead.play.clock import TimeControl, search_limit
from lancehead.play.game import Game
from lancehead.play.rules import Ending, Fault, forfeit


def played(control, *moves, fen=chess.STARTING_FEN, person=chess.WHITE):
    game = Game.begin(chess.Board(fen), person, control and TimeControl.parse(control))
    for san, seconds in moves:
        game.play(game.board.parse_san(san), seconds)
    return game


def clocks(game):
    return tuple(game.clocks()[side].left for side in (chess.WHITE, chess.BLACK))


def test_the_clocks_survive_saving_and_go_back_with_undo():
    game = played("2/60+1", ("e4", 10), ("e5", 0.25), ("Nf3", 20), ("Nc6", 5), ("d4", 1), person=chess.BLACK)
    game.set_elo(900)
    resumed = Game.from_text(game.text())
    assert clocks(resumed) == clocks(game) == (93, 117.75)
    assert (resumed.person, resumed.elo, resumed.clocks()[chess.WHITE].moves_to_go) == (chess.BLACK, 900, 1)
    assert [move.uci() for move in resumed.undo()] == ["b8c6", "d2d4"]
    assert clocks(resumed) == (93, 61.75)


@pytest.mark.parametrize(("fen", "result"), [("4k3/p7/8/8/8/8/8/R3K3 w", "0-1"), ("4k3/8/8/8/8/8/8/R3K3 w", "1/2-1/2")])
def test_a_late_move_is_not_played_and_loses_unless_no_mate_is_possible(fen, result):
    game = played("5", ("Ra2", 5.1), fen=fen)
    assert (game.board.move_stack, game.pgn.headers["Result"]) == ([], result)
    assert game.pgn.headers["Termination"] == "time forfeit"


def test_undo_lifts_a_mate():
    game = played(None, ("f3", 0), ("e5", 0), ("g4", 0), ("Qh4#", 0))
    assert game.ending.result == "0-1"
    game.undo()
    assert game.text() == played(None, ("f3", 0), ("e5", 0)).text()


@pytest.mark.parametrize(
    "ending",
    [Ending(chess.BLACK, "White resigns"), Ending(None, "Draw by agreement"), forfeit(chess.Board(), Fault.TIME_LOSS)],
)
def test_an_ending_that_the_board_does_not_show_survives_saving(ending):
    game = played("60", ("e4", 1), ("e5", 1))
    game.end(ending)
    restored = Game.from_text(game.text())
    assert (restored.ending, restored.text()) == (ending, game.text())


def test_a_person_has_the_clock_of_a_match():
    game, match = played("3/10+2"), Clocks(Limit(TimeControl.parse("3/10+2")))
    for seconds, san in enumerate(["e4", "e5", "Nf3", "Nc6", "Bb5", "a6", "Ba4", "Nf6"]):
        assert search_limit(game.clocks(), game.board.turn) == match.go(game.board.turn)
        match.charge(game.board.turn, seconds)
        game.play(game.board.parse_san(san), seconds)


def test_undo_keeps_the_notes_on_the_moves_that_it_takes_back():
    text = played("60", ("e4", 1), ("e5", 1), ("Qh5", 9)).text().replace("*\n", "{rash} (2. Nf3 {calm}) *\n")
    game = Game.from_text(text)
    game.undo()
    game = Game.from_text(game.text())
    assert "Taken back: 2. Qh5 ( rash ) ( 2. Nf3 ( calm ) )" in " ".join(game.text().split())
    assert (len(game.board.move_stack), clocks(game)) == (2, (59, 59))
