import gzip

import pytest

from lancehead.lab.ratings.results import MAX_PLAYERS
from lancehead.ui.cli.main import main
from match_support import piped, refusal, run_json


def game(white, black, result, round_="?"):
    return f'[Round "{round_}"]\n[White "{white}"]\n[Black "{black}"]\n[Result "{result}"]\n\n1. e4 {result}\n\n'


THREE_TO_ONE = (
    game("A", "B", "1-0", 1) + game("A", "B", "1/2-1/2", 2) + game("B", "A", "0-1", 1) + game("B", "A", "1/2-1/2", 2)
)


def test_the_list_and_the_crosstable(capsys, pgn):
    pgn.write_text(THREE_TO_ONE.replace('"A"', '"[red]A=1"'))
    assert main(["ratings", str(pgn), "--anchor", "[red]A=1=2000"]) == 0
    lines = [line.split() for line in capsys.readouterr().out.splitlines()]
    assert lines[1][:4] + lines[1][-5:] == ["1", "[red]A=1", "2000", "anchor", "4", "2", "2", "0", "75.0%"]
    assert lines[2][:3] == ["2", "B", "1809"]
    assert lines[-2:] == [["1", "[red]A=1", "-", "3/4"], ["2", "B", "1/4", "-"]]


def test_files_and_a_pipe_are_rated_together_and_pairs_are_found(capsys, pgn):
    pgn.write_text(THREE_TO_ONE)
    with piped(gzip.compress(game("Żuk", "B ", "1/2-1/2").encode("cp1250"))) as pipe:
        report = run_json(capsys, "ratings", pgn, pipe, "--anchor", "B", "--encoding", "cp1250")
    assert [(player["name"], player["elo"]) for player in report["players"]] == [("A", 190.849), ("B", 0), ("Żuk", 0)]
    assert [pairing["pentanomial"] for pairing in report["pairings"]] == [[0, 0, 1, 0, 1], [0] * 5]


def test_games_that_cannot_be_rated_are_counted(capsys, pgn):
    contradiction = game("A", "B", "1-0").replace("e4 1-0", "e4 0-1")
    pgn.write_text(THREE_TO_ONE + game("A", "B", "*") + game("?", "B", "1-0") + game("A", "A", "1-0") + contradiction)
    report = run_json(capsys, "ratings", pgn)
    assert (report["games"], report["left_out"]) == (4, 4)


def test_perfect_scores_and_strangers_are_explained(capsys, pgn):
    pgn.write_text(game("A", "B", "1-0") + game("C", "D", "1/2-1/2"))
    players = run_json(capsys, "ratings", pgn)["players"]
    assert [(player["group"], player["elo_high"] is None) for player in players] == [
        (1, True),
        (1, False),
        (2, False),
        (2, False),
    ]
    main(["ratings", str(pgn)])
    text = capsys.readouterr().out
    assert "No game links these groups" in text
    assert "perfect score" in text


@pytest.mark.parametrize(
    ("text", "arguments", "cause"),
    [
        (THREE_TO_ONE, ["--anchor", "Bb=3"], "nearest names are 'B'"),
        (THREE_TO_ONE, ["--anchor", "B=high"], "'high' is not a number"),
        (game("A", "B", "*"), [], "no game to rate (1 without a result)"),
        ("".join(game(number, "B", "1-0") for number in range(MAX_PLAYERS)), [], "more than 2,000 players"),
    ],
    ids=["name", "rating", "unfinished", "crowd"],
)
def test_refusals(capsys, pgn, text, arguments, cause):
    pgn.write_text(text)
    assert cause in refusal(capsys, "ratings", pgn, *arguments)


def unplayed(termination, moves=""):
    return f'[White "A"]\n[Black "B"]\n[Result "0-1"]\n[Termination "{termination}"]\n\n{moves} 0-1\n\n'


def test_unplayed_games_and_byes_are_left_out_and_counted(capsys, pgn):
    never = unplayed("unplayed") + unplayed("Forfeit", "{Be2 was ill}") + unplayed("B won by default", "; absent\n")
    played = unplayed("forfeit", "1. e4") + unplayed("time forfeit") + game("Byers", "A", "1-0")
    pgn.write_text(THREE_TO_ONE + never + played + game("A", "BYE", "1-0") + game("-spielfrei-", "B", "1/2-1/2"))
    report = run_json(capsys, "ratings", pgn)
    assert (report["games"], report["left_out"]) == (7, 5)
    assert main(["ratings", str(pgn)]) == 0
    notices = capsys.readouterr().err
    assert "3 unplayed, 2 with a bye" in notices and "as they have no moves: 1;" in notices


def test_every_anchor_holds(capsys, pgn):
    pgn.write_text(THREE_TO_ONE + game("B", "C", "1/2-1/2") + game("X", "Y", "1/2-1/2"))
    anchors = ["--anchor", "A=1800", "--anchor", "C=1700", "--anchor", "Y=900"]
    elos = {player["name"]: player["elo"] for player in run_json(capsys, "ratings", pgn, *anchors)["players"]}
    assert (elos["A"], elos["C"], elos["X"], elos["Y"]) == (1800, 1700, 900, 900) and 1600 < elos["B"] < 1700
    assert "both 1800 and 5" in refusal(capsys, "ratings", pgn, *anchors, "--anchor", "A=5")
    assert "at most 5000 apart" in refusal(capsys, "ratings", pgn, *anchors, "--anchor", "B=9000")
