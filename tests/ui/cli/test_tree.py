import re
from pathlib import Path

import pytest

from lancehead.ui.cli.main import main

CLASSIC = "[[3,12,8],[2,4,6],[14,5,2]]"
BAIT = "4k3/8/2p5/3p4/8/8/3Q4/4K3 w"


@pytest.fixture
def tree(capsys):
    def run(*words):
        assert main(["tree", *map(str, words)]) == 0
        return capsys.readouterr().out

    return run


def comparison(text):
    rows = [
        line.split("|") for line in text.splitlines() if re.match(r"(Minimax|Alpha-beta|Well-ordered.*?) +\|", line)
    ]
    return [[cell.strip() for cell in row[1:]] for row in rows]


def test_the_classic_exercise_is_drawn_as_in_the_manual(tree):
    manual = (Path(__file__).parents[3] / "docs" / "tree.md").read_text(encoding="utf-8")
    text = tree(CLASSIC)
    assert re.search(r"```text\n(.*?)```", manual, re.DOTALL)[1] in text
    assert [row[1] for row in comparison(text)] == ["9", "7", "5"]
    assert text.isascii()


@pytest.mark.parametrize(
    ("words", "value", "move"),
    [
        ([CLASSIC, "--min-first"], "6", "2"),
        (["[[\N{MINUS SIGN}1.5,", "2],", "[-3]]"], "-1.5", "1"),
        (["[[(1,-1),(4,-4)],(2,-2)]", "--search", "ordered"], "2", "2"),
        (["[[(1,5),(4,4)],(2,2)]"], "(2, 2)", "2"),
        (["[[[1,2,6],[4,2,3]],[[6,1,2],[7,4,1]]]", "--players", 3], "(7, 4, 1)", "2"),
        (["Tic-Tac-Toe", "xx-/oo-/---"], "+1", "X c3"),
        (["tictactoe", "--depth", 2], "+0.1", "X b2"),
        (["6k1/5ppp/8/8/8/8/8/R3K3", "w"], "#1", "1. Ra8#"),
        (["r3k3/8/8/8/8/8/5PPP/6K1 b", "--search", "minimax"], "#-1", "1... Ra1#"),
    ],
)
def test_all_searches_agree_on_the_answer(tree, words, value, move):
    assert {(row[-2], row[-1]) for row in comparison(tree(*words))} == {(value, move)}


def test_a_deep_tree_is_folded_unless_asked_for(tree):
    usual, whole = tree("tictactoe", "X../.../..."), tree("tictactoe", "X../.../...", "--draw", 9)
    assert usual.count("\n") < 1050 < whole.count("\n")
    assert (" below" in usual, " below" in whole) == (True, False)
    assert comparison(usual) == comparison(whole)


def test_best_play_is_drawn_to_its_leaf_however_shallow_the_rest(tree):
    marked = re.findall(r"- (.*?) \* (.*)", tree(BAIT, "--depth", 3, "--draw", 1, "--search", "minimax"))
    assert (len(marked), any("below" in rest for _, rest in marked)) == (3, False)


def test_an_uneven_tree_is_said_to_be_off_the_formula(tree):
    text = " ".join(tree("tictactoe", "X../.O./...").split())
    assert "uneven: a position has from 1 to 7 moves and some games end before depth 7" in text
    assert "Fewer leaves suffice" in text
    assert "uneven" not in tree(CLASSIC)


def test_the_horizon_is_explained(tree):
    assert "past its horizon: 1. Qxd5 cxd5, worth -1.1" in " ".join(tree(BAIT).split())


def test_the_page_stands_alone_and_keeps_typed_text_as_text(tree, tmp_path, capsys):
    page = tmp_path / "tree.html"
    tree(f"{CLASSIC} # </pre><script>", "--html", page)
    html = page.read_text(encoding="utf-8")
    assert "<script" not in html
    assert "&lt;script&gt;" in html
    assert html.count('class="figure"') == 3
    assert html.count('<text class="cut"') == 2 + 4  # the leaves that the two alpha-betas skip
    assert main(["tree", BAIT, "--html", str(page)]) == 1
    assert "--overwrite" in capsys.readouterr().err
    tree(BAIT, "--html", page, "--overwrite")
    html = page.read_text(encoding="utf-8")
    assert "The horizon" in html
    assert not re.search(r'(src|href)="[^#]', html)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["startpos", "--depth", "60"], "too large to draw.*try --depth 4"),
        (["tictactoe", "--search", "minimax", "--draw", "9"], "too large to draw.*try --draw 5"),
        ([str([1] * 5000)], "too large to draw"),
        (["[" * 30 + "1" + "]" * 30], "too large to draw"),
        (["[" * 4000], "bad tree"),
        (["[" + "-" * 9000 + "1]"], "bad tree"),
        (["[[1,2],[3"], "never closed"),
        (["[[1,2],[]]"], "node 2 must be"),
        (["[[1,'a']]"], "node 1.2 must be"),
        (["[1e999]"], "node 1 must be"),
        (["[True]"], "node 1 must be"),
        (["((1,2),(3,4))"], "the root must be"),
        (["[open('x')]"], "only lists and numbers"),
        (["[1,(1,2,3)]"], "every leaf"),
        ([CLASSIC[:-1] + ",[1]]", "--players", "3"], "every leaf"),
        ([CLASSIC, "--depth", "1"], "leave out --depth"),
        (["[(1,2,3)]", "--search", "ordered"], "opposite interests"),
        (["tictactoe", "XX"], "nine cells"),
        (["tictactoe", "XX./.../..."], "X begins"),
        (["tictactoe", "XXX/OO./..."], "game is over"),
        (["7k/5Q2/6K1/8/8/8/8/8 b"], "game is over"),
        (["8/8 w"], "bad FEN"),
        (["draughts"], "not a FEN, startpos, tictactoe"),
        (["startpos", "--min-first"], "nested lists"),
        (["startpos", "--html", "no such folder/tree.html"], "no such folder"),
    ],
    ids=lambda value: str(value)[:40],
)
def test_bad_input_gets_one_line(words, cause, capsys):
    assert main(["tree", *words]) == 1
    out, err = capsys.readouterr()
    assert (out, err.count("\n")) == ("", 1)
    assert re.search(cause, err)
