import chess

from lancehead.play.game import Game
from lancehead.ui.terminal.drawing import clock_text, draw


def test_the_board_is_drawn_from_either_side_and_only_in_colour_has_figurines():
    game, times = Game.begin(chess.Board(), chess.WHITE), {chess.WHITE: 64, chess.BLACK: 62}
    lines = draw(game, times, chess.BLACK, in_colour=False, with_figurines=True).plain.splitlines()
    assert " ".join(lines[0].split()) == "1 R N B K Q B N R White: You 1:04"
    assert " ".join(lines[7].split()) == "8 r n b k q b n r Black: Lancehead 1:02"
    assert lines[8].split() == list("hgfedcba")
    assert draw(game, times, chess.WHITE, in_colour=True, with_figurines=True).plain.count("♟") == 16
    assert draw(game, times, chess.WHITE, in_colour=True, with_figurines=False).plain.isascii()


def test_a_clock_never_shows_more_than_it_has():
    assert [clock_text(seconds) for seconds in (-1, 9.99, 59.9, 3600)] == ["0:00.0", "0:09.9", "0:59", "60:00"]
