import io

import chess
import chess.pgn
import pytest

from lancehead.lab.games.limits import TimeControl
from lancehead.ui.terminal.drawing import clock_text, draw
from lancehead.ui.terminal.game import Game


def played(control, *moves, fen=chess.STARTING_FEN, person=chess.WHITE):
    game = Game.begin(chess.Board(fen), person, control and TimeControl.parse(control))
    for san, seconds in moves:
        game.play(game.board.parse_san(san), seconds)
    return game


def clocks(game):
    return game.time_left(chess.WHITE), game.time_left(chess.BLACK)


def test_the_clocks_survive_saving_and_go_back_with_undo():
    game = played("2/60+1", ("e4", 10), ("e5", 0.25), ("Nf3", 20), ("Nc6", 5), ("d4", 1), person=chess.BLACK)
    game.set_elo(900)
    resumed = Game(chess.pgn.read_game(io.StringIO(game.text())))
    assert clocks(resumed) == clocks(game) == (92, 116.75)
    assert (resumed.person, resumed.elo, resumed.moves_to_go(chess.WHITE)) == (chess.BLACK, 900, 1)
    assert [move.uci() for move in resumed.undo()] == ["b8c6", "d2d4"]
    assert clocks(resumed) == (92, 60.75)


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


def test_the_board_is_drawn_from_either_side_and_only_in_colour_has_figurines():
    game = played("65", ("e4", 1))
    lines = draw(game, chess.BLACK, 3, in_colour=False, with_figurines=True).plain.splitlines()
    assert " ".join(lines[0].split()) == "1 R N B K Q B N R White: You 1:04"
    assert " ".join(lines[7].split()) == "8 r n b k q b n r Black: Lancehead 1:02"
    assert lines[8].split() == list("hgfedcba")
    assert draw(game, chess.WHITE, 0, in_colour=True, with_figurines=True).plain.count("♟") == 16
    assert draw(game, chess.WHITE, 0, in_colour=True, with_figurines=False).plain.isascii()


def test_a_clock_never_shows_more_than_it_has():
    assert [clock_text(seconds) for seconds in (-1, 9.99, 59.9, 3600)] == ["0:00.0", "0:09.9", "0:59", "60:00"]
