import re
from pathlib import Path

import chess.pgn
import pytest
from chess.engine import Cp, Mate

from lancehead.errors import InputError
from lancehead.formats.pgn.comments import comments_of
from lancehead.review.as_json import game_json
from lancehead.review.pgn import review_pgn
from lancehead.review.stored import read_review
from reviewing import SCHOLAR, analyse, as_json, first_game


def test_a_blunder_is_marked_and_the_rest_is_kept():
    text = analyse(SCHOLAR)
    nodes = list((game := first_game(text)).mainline())
    assert all(node.eval() for node in nodes)
    assert [node.eval().relative for node in nodes[-2:]] == [Mate(1), Mate(0)]
    assert nodes[5].nags == {chess.pgn.NAG_BLUNDER}
    [better] = nodes[4].variations[1:]
    assert f"blunder (??). Allows mate in 1: Qxf7#. {better.san()} was better. oops" in text
    assert (game.headers["White"], game.headers["Source"], nodes[0].clock()) == ("Müller", "club", 300)
    assert 14 in nodes[1].nags and nodes[0].variations[1].next().san() == "Nf3"
    assert all(word in text for word in ("Before", "usual", "sharper", "oops")) and "9.99" not in text


def test_another_run_replaces_the_first():
    first = analyse(SCHOLAR)
    assert analyse(analyse(first, "--depth", "2")) == first
    stale = "1. e4 $4 { Lancehead: blunder (??), a3 was better. mine } ( 1. a3 a6 { Lancehead: +5.00 } ) *"
    assert re.search(r"\s1\. e4 \{ \[%eval \S+\] mine \} \*", analyse(stale))


def test_what_people_added_survives_another_run():
    text = analyse(analyse(SCHOLAR.replace("Nf6", "Nf6!?").replace("2. Nf3", "2. Nf3 { Lancehead: +0.20 }")))
    assert list(first_game(text).mainline())[5].nags == {chess.pgn.NAG_SPECULATIVE_MOVE}
    assert text.count("Lancehead: blunder.") == text.count("sharper") == 1


def test_chess960_and_set_up_positions():
    tags = '[Variant "Chess960"]\n[FEN "1r2k3/8/8/8/8/8/5PPP/1R4KR b H - 0 30"]\n'
    game = first_game(analyse(f"{tags}\n30... Rc8 31. O-O *"))
    assert game.next().nags == {chess.pgn.NAG_BLUNDER}
    assert (game.variations[1].san(), game.end().san()) == ("Rxb1#", "O-O")


def test_a_game_thrown_away_by_repetition_ends_level():
    moves = "1... Kh7 2. Kh1 Kg6 3. Kg1 Kh7 4. Kh1 Kg6 5. Kg1 Kh7 1/2-1/2"
    assert first_game(analyse(f'[FEN "6k1/8/8/8/8/8/Q7/R5K1 b - - 0 1"]\n\n{moves}')).end().eval().white() == Cp(0)


def test_remarks_that_another_program_has_wrapped_are_still_ours():
    first = analyse(SCHOLAR)
    tags, _, moves = first.partition("\n\n")
    assert analyse(f"{tags}\n\n" + moves.replace(" ", "\n")).split() == first.split()


def test_a_tablebase_win_is_called_that(test_data):
    game = '[FEN "8/8/2k5/2r5/8/8/8/K2Q4 w - - 0 1"]\n\n1. Qd2 Kb6 2. Qc3 *'
    text = analyse(game, "--option", f"SyzygyPath={test_data / 'syzygy'}")
    assert "Lancehead: tablebase win for White." in text and "blunder (??)" in text and "199" not in text


def variations(game):
    return [(node.next(), line) for node in (game, *game.mainline()) for line in node.variations[1:]]


@pytest.mark.parametrize("rest", ["", "3. Nxa3", "3. Nxa3 h5 4. h3", "3. h3"])
def test_no_variation_begins_with_the_move_played_or_lengthens_the_game(rest):
    moves = f"1. e4 e6 2. d4 Ba3 {rest} *"
    game = first_game(text := analyse(moves))
    assert list(game.mainline_moves()) == list(first_game(moves).mainline_moves())
    assert variations(game) and all(played.move != line.move for played, line in variations(game))
    assert rest or re.search(r"play might go 3\.[Nb]xa3", text)
    assert analyse(text) == text


def test_the_opening_is_named_unless_the_tags_do_it():
    text = analyse("1. d4 e6 2. e4 d5 3. e5 h5 *")
    assert first_game(text).headers["Opening"] == "French Defence, Advance"
    assert "leaves the book, which has 3...c5." in " ".join(comments_of(first_game(text).end()))
    assert first_game(analyse('[Opening "Mine"]\n\n1. d4 *')).headers["Opening"] == "Mine"


def test_the_record_comes_back_whole_from_the_pgn_whatever_its_sentences_say(capsys):
    [expected] = as_json(capsys, SCHOLAR)["games"]
    text = Path("out.pgn").read_text(encoding="utf-8")
    assert expected["puzzles"] and review_pgn(read_review(text)) == text.strip()
    found = game_json(read_review(text.replace("Allows mate in 1", "Permet le mat").replace("[%eval #1]", "")))
    assert found | {"tags": None} == expected | {"tags": None}


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("[%lancehead e", "[%lancehead A", "damaged"),
        ("[%lancehead", "[%other", "missing"),
        ("Qxf7#\n", "Qf3\n", "moves have changed"),
        ('LanceheadReview "1"', 'LanceheadReview "2"', "needs a later Lancehead"),
    ],
)
def test_a_record_that_cannot_be_trusted_is_refused(old, new, cause):
    text = re.sub(r"4\.\sQxf7#\s", "4. Qxf7#\n", analyse(SCHOLAR))
    with pytest.raises(InputError, match=cause):
        read_review(text.replace(old, new))


def test_the_remarks_of_the_first_release_are_replaced_too():
    old = """1. f3 e5 2. g4 $4 { [%eval #-1] Lancehead: blunder (??). Allows mate in 1: Qh4#. d4 was better. mine }
        ( 2. d4 exd4 { Lancehead: -0.90 } ) ( 2. g4 Qh4# { Lancehead: #-1, allowed mate } ) 2... Qh4# 0-1"""
    assert analyse(old) == analyse("1. f3 e5 2. g4 { mine } Qh4# 0-1")
