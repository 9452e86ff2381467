import re

import chess.pgn
from chess.engine import Cp, Mate

from reviewing import SCHOLAR, analyse, first_game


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
