import chess
import pytest
from chess.engine import Cp, Mate, PovScore

from lancehead.formats.players import side_of
from lancehead.review.accuracy import accuracy_of, grade_moves
from reviewing import LOST_QUEEN, MISSED_MATE, SCHOLAR, analyse, as_json, first_game

CLOCKED = """[White "Other"]
[Black "Lee, Ann"]
[Opening "King's Pawn Game: Wayward Queen Attack"]

1. e4 e5 { [%clk 0:10:00] } 2. Bc4 Nc6 { [%clk 0:00:30] } 3. Qh5 Nf6 { [%clk 0:00:20] } 4. Qxf7# 1-0
"""
GAMES = f'{CLOCKED}\n[White "Lee, Ann"]\n\n{LOST_QUEEN}\n[White "Lee, Ann"]\n{MISSED_MATE}\n{SCHOLAR}'


def grades(*scores):
    return grade_moves([PovScore(score, chess.WHITE) for score in scores], chess.WHITE)


def test_accuracy_follows_the_published_formula():
    # By hand: -300 centipawns is 24.89%, a fall of 25.11, and 103.1668 * exp(-0.04354 * 25.11) - 3.1669 + 1 = 32.4.
    white, black = grades(Cp(0), Cp(-300), Cp(-400))
    assert (round(white.accuracy, 1), white.loss, black.accuracy, black.loss) == (32.4, 300, 100, 0)
    assert grades(Mate(3), Cp(900))[0].loss == 100


def test_one_blunder_weighs_more_than_its_share():
    whites = grades(*[Cp(0)] * 19, *[Cp(-900)] * 2)[::2]
    assert accuracy_of(whites[:-1]) == pytest.approx(100) and accuracy_of(whites) < 50


@pytest.mark.parametrize(("name", "side"), [("ann lee", chess.BLACK), ("OTHER", chess.WHITE), ("Ann", None)])
def test_a_player_is_found_however_the_name_is_ordered(name, side):
    assert side_of(name, first_game(CLOCKED).headers) == side


def test_a_players_games_are_summed_up(capsys):
    review = as_json(capsys, GAMES, "--player", "Ann Lee")
    player = review["player"]
    assert [game["number"] for game in review["games"]] == [1, 2, 3]
    assert (player["name"], player["games"], player["moves"], player["lost"]) == ("Lee, Ann", 3, 7, 2)
    own = [game[side]["accuracy"] for game, side in zip(review["games"], ("black", "white", "white"), strict=True)]
    assert player["accuracy"] == pytest.approx(sum(own) / 3, abs=0.1)

    def moves(split):
        return {row["name"]: row["moves"] for row in player[f"by_{split}"]}

    assert moves("phase") == {"opening": 6, "endgame": 1}
    assert moves("clock") == {"over half left": 2, "under a tenth": 1}
    assert moves("opening") == {
        "King's Pawn Game, as Black": 3,
        "King's Pawn Game, as White": 3,
        "From a position, as White": 1,
    }
    assert {"allowed mate": 1, "missed mate": 1, "losing trade": 1}.items() <= moves("kind").items()
    titles = {topic["title"] for topic in player["work_on"]}
    assert len(titles) == 3 and {"Guard your king", "Keep your pieces safe"} < titles


def test_the_summary_is_printed(capsys):
    analyse(GAMES, "--player", "Ann Lee")
    out, err = capsys.readouterr()
    assert out.startswith("Lee, Ann: 3 games (0 won, 0 drawn, 2 lost)") and "Game 1, 3...Nf6?? Allows mate in 1" in out
    assert "1 of other players left out" in err
