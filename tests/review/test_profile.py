import chess
import pytest
from chess.engine import Cp, Mate, PovScore

from lancehead.coach.findings import Finding
from lancehead.coach.judgement import Judgement
from lancehead.coach.kinds import advice_for
from lancehead.coach.lines import Line
from lancehead.coach.marks import BLUNDER
from lancehead.formats.players import side_of
from lancehead.review.accuracy import accuracy_of, grade_moves
from lancehead.review.profile import profile_of
from lancehead.review.record import assemble
from reviewing import LOST_QUEEN, MISSED_MATE, SCHOLAR, analyse, as_json, first_game

E4 = chess.Move.from_uci("e2e4")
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


def clock_rows(capsys, tags, moves):
    player = as_json(capsys, f'[White "Kim"]\n{tags}\n\n{moves} *', "--player", "Kim", "--depth", "1")["player"]
    return {row["name"]: row["moves"] for row in player["by_clock"]}


def test_a_missing_first_clock_is_taken_from_the_time_control_or_the_next_clock(capsys):
    moves = "1. d4 d5 2. c4 { [%clk 4:00] } e6 3. Nc3 { [%clk 0:30] } Nf6 4. Bg5"
    assert clock_rows(capsys, '[TimeControl "600"]', moves) == {
        "over half left": 1,
        "a quarter to half": 2,
        "under a tenth": 1,
    }
    assert clock_rows(capsys, "", moves) == {"over half left": 3, "a tenth to a quarter": 1}


def test_a_clock_that_cannot_be_read_is_reported(capsys):
    analyse("1. d4 { [%clk soon] } *")
    assert "game 1: 1 clock left out, as 'soon' is not a time" in capsys.readouterr().err


def test_games_without_moves_are_called_that(capsys):
    analyse('[White "Kim"]\n[Result "1-0"]\n\n1-0\n', "--player", "Kim")
    out, err = capsys.readouterr()
    assert "game 1, Kim - Black: no moves" in err and "1 of them with no moves" in err and "blunder" not in out + err
    assert "'Kim' made no move" in err


def game_of_errors(number, kind, count, loss):
    """White makes the same error on each of `count` moves."""
    game = first_game('[White "Kim"]\n\n' + count * "Nf3 Nf6 Ng1 Ng8 ")
    boards = Line(game.board(), list(game.mainline_moves()), Cp(0)).boards()
    judgements = {}
    for ply, move in list(enumerate(game.mainline_moves(), start=1))[: 2 * count : 2]:
        played, better = Line(boards[ply - 1], [move], Cp(-loss)), Line(boards[ply - 1], [E4], Cp(0))
        judgements[ply] = Judgement(BLUNDER, Finding((kind, "fork"), "errs", played), played, better)
    return assemble(number, game, [PovScore(Cp(0), chess.WHITE)] * len(boards), judgements, {})


def test_one_oversight_repeated_in_one_game_is_not_the_top_weakness():
    games = [game_of_errors(1, "missed tactic", 8, 400), *(game_of_errors(n, "hung man", 1, 200) for n in (2, 3, 4))]
    profile = profile_of("Kim", games)
    assert [topic.advice for topic in profile.topics] == [advice_for("hung man"), advice_for("missed tactic")]
    assert [topic.evidence[:10] for topic in profile.topics] == ["In 3 games", "In 1 game,"]
    assert {row.name: row.moves for row in profile.splits["kind"]} == {"fork": 11, "missed tactic": 8, "hung man": 3}


def test_an_opening_has_one_row_however_it_is_spelt(capsys):
    games = '[White "Kim"]\n[Opening "French Defense: Normal"]\n\n1. e4 e6 *\n\n[White "Kim"]\n\n1. e4 e6 2. a3 *'
    player = as_json(capsys, games, "--player", "Kim", "--depth", "1")["player"]
    assert [(row["name"], row["games"]) for row in player["by_opening"]] == [("French Defense, as White", 2)]
    assert player["book"] == {"moves": 1, "left_first": 1}
