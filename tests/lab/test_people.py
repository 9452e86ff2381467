import pytest

from lancehead.errors import InputError
from lancehead.lab.people import choices_in

GAMES = """[Event "Rated Blitz game"] [WhiteElo "1500"] [BlackElo "1900"]
1. e4 {[%clk 0:03:00]} e5 2. Nf3 {[%clk 0:00:10]} Nc6 *

[Event "Rated Bullet game"] [WhiteElo "1500"] [BlackElo "1500"]
1. a3 a6 *

[Event "Club"] [WhiteElo "1500"] [WhiteTitle "BOT"] [BlackElo "1450"]
1. e4 f6 2. Qh5+ g6 3. Qh4 Bg7 *
"""


def test_only_unhurried_choices_by_people_of_that_rating_count(pgn):
    pgn.write_text(GAMES)
    assert [board.san(move) for board, move in choices_in(pgn, 1400, 1600)] == ["e4", "f6", "Bg7"]
    with pytest.raises(InputError, match="no moves by players rated from 800 to 900"):
        list(choices_in(pgn, 800, 900))
