import gzip
import io
import re
import signal
import subprocess
import sys
from html.parser import HTMLParser
from pathlib import Path

import chess
import chess.pgn
import pytest
from chess.engine import Cp, Mate

from lancehead.analysis import report
from lancehead.analysis.review import severity_of
from lancehead.cli.main import main

pytestmark = pytest.mark.usefixtures("compiled")
ON_WINDOWS = sys.platform == "win32"
SCHOLAR = """[White "Müller"]
[Source "club"]

{ Before } 1. e4 { [%clk 0:05:00] [%eval 9.99] usual } 1... e5 $14 ( 1... c5 { sharper } 2. Nf3 )
2. Bc4 Nc6 3. Qh5 Nf6 { oops } 4. Qxf7# 1-0
"""
LOST_QUEEN = "1. e4 e5 2. Qh5 Nc6 3. Qxe5+ Nxe5 0-1\n"
BROKEN = '[Event "torn"]\n\n1. e4 e5 2. Ke3 { precious } 1-0'
OUTPUTS = ("--output", "out.pgn", "--html", "out.html")


@pytest.fixture(autouse=True)
def in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def analyse(text, *more):
    Path("in.pgn").write_text(text, encoding="utf-8")
    assert main(["analyse", "in.pgn", "--depth", "5", "--overwrite", *OUTPUTS, *more]) == 0
    return Path("out.pgn").read_text(encoding="utf-8")


def first_game(text):
    game = chess.pgn.read_game(io.StringIO(text))
    assert not game.errors
    return game


class Page(HTMLParser):
    def __init__(self):
        super().__init__()
        self.tags, self.attributes, self.text = [], [], ""
        self.feed(Path("out.html").read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attrs):
        self.tags.append(tag)
        self.attributes += attrs

    def handle_data(self, data):
        self.text += data


def test_a_position_is_shown_in_san_as_it_deepens(capsys):
    assert main(["analyse", "r3k3/8/8/8/8/8/5PPP/6K1", "b", "--depth", "4", "--lines", "2"]) == 0
    out = capsys.readouterr().out
    assert re.findall(r"^ +(\d) +\d+\.\d\d ", out, re.MULTILINE) == list("11223344")
    assert out.endswith("Best move: Ra1# (#-1)\n")


def test_a_chess960_position_may_castle(capsys):
    assert main(["analyse", "k7/8/8/8/8/8/8/1R4KR w K", "--chess960", "--depth", "1", "--lines", "99"]) == 0
    assert "1. O-O" in capsys.readouterr().out


def test_a_finished_position_is_named(capsys):
    assert main(["analyse", "7k/5Q2/8/8/8/8/8/K7 b"]) == 0
    assert capsys.readouterr().out.endswith("Black is stalemated.\n")


@pytest.mark.parametrize(("lost", "symbol"), [(-0.5, None), (0.099, None), (0.6 - 0.5, "?!"), (0.2, "?"), (0.3, "??")])
def test_the_thresholds(lost, symbol):
    assert getattr(severity_of(lost), "symbol", None) == symbol


def test_a_blunder_is_marked_and_the_rest_is_kept():
    text = analyse(SCHOLAR)
    nodes = list((game := first_game(text)).mainline())
    assert all(node.eval() for node in nodes)
    assert [node.eval().relative for node in nodes[-2:]] == [Mate(1), Mate(0)]
    assert nodes[5].nags == {chess.pgn.NAG_BLUNDER}
    assert f"{nodes[4].variations[1].san()} was better" in text
    assert (game.headers["White"], game.headers["Source"], nodes[0].clock()) == ("Müller", "club", 300)
    assert 14 in nodes[1].nags and nodes[0].variations[1].next().san() == "Nf3"
    assert all(word in text for word in ("Before", "usual", "sharper", "oops")) and "9.99" not in text


def test_another_run_replaces_the_first():
    first = analyse(SCHOLAR)
    assert analyse(analyse(first, "--depth", "2")) == first
    stale = "1. e4 $4 { Lancehead: blunder (??), a3 was better. mine } ( 1. a3 a6 { Lancehead: +5.00 } ) *"
    assert re.search(r"\n1\. e4 \{ \[%eval \S+\] mine \} \*", analyse(stale))


def test_what_people_added_survives_another_run():
    text = analyse(analyse(SCHOLAR.replace("Nf6", "Nf6!?").replace("2. Nf3", "2. Nf3 { Lancehead: +0.20 }")))
    assert list(first_game(text).mainline())[5].nags == {chess.pgn.NAG_SPECULATIVE_MOVE}
    assert text.count("Lancehead: blunder,") == text.count("sharper") == 1


def test_chess960_and_set_up_positions():
    tags = '[Variant "Chess960"]\n[FEN "1r2k3/8/8/8/8/8/5PPP/1R4KR b H - 0 30"]\n'
    game = first_game(analyse(f"{tags}\n30... Rc8 31. O-O *"))
    assert game.next().nags == {chess.pgn.NAG_BLUNDER}
    assert (game.variations[1].san(), game.end().san()) == ("Rxb1#", "O-O")


def test_a_game_thrown_away_by_repetition_ends_level():
    moves = "1... Kh7 2. Kh1 Kg6 3. Kg1 Kh7 4. Kh1 Kg6 5. Kg1 Kh7 1/2-1/2"
    assert first_game(analyse(f'[FEN "6k1/8/8/8/8/8/Q7/R5K1 b - - 0 1"]\n\n{moves}')).end().eval().white() == Cp(0)


def test_a_broken_game_is_reported_and_copied(capsys):
    text = analyse(f'{BROKEN}\n\n{SCHOLAR}\n[Event "no moves"]\n\n*')
    assert text.startswith(BROKEN) and "Qxf7# { [%eval" in " ".join(text.split()) and "no moves" in text
    assert "in.pgn, game 1, line 3: illegal move 2. Ke3" in capsys.readouterr().err
    assert "Game 1 was not analysed" in Page().text


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["in.pgn", "--output", "old"], "old: this file exists"),
        (["in.pgn", "--html", "old"], "old: this file exists"),
        (["in.pgn", "--output", "in.pgn", "--overwrite"], "in.pgn: this is the file being analysed"),
        (["in.pgn", "--output", "new", "--html", "new"], "different files"),
        (["in.pgn", "--output", "new", "--html", "no/new"], "new: No such file"),
        (["in.pgn", "--output", "new", "--option", "Hash=0"], "Hash must be"),
        (["in.pgn", "--option", "SyzygyPath=lost"], "lancehead: lost: " if ON_WINDOWS else "lost: No such file"),
        (["old", "--output", "new"], "old: there are no PGN games"),
        (["startpos", "--html", "new"], "for a file of games"),
        (["rnbqkbnr/8 w"], "bad FEN"),
    ],
)
def test_a_refusal_is_one_line_and_touches_no_file(capsys, arguments, message):
    Path("in.pgn").write_text(LOST_QUEEN)
    Path("old").write_text("precious")
    assert main(["analyse", *arguments]) == 1
    [line] = capsys.readouterr().err.splitlines()
    assert message in line
    assert {path.name: path.read_text() for path in Path().iterdir()} == {"in.pgn": LOST_QUEEN, "old": "precious"}


@pytest.mark.skipif(ON_WINDOWS, reason="sends a POSIX signal")
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_finished_games_survive_an_interruption(stop):
    Path("in.pgn").write_text(f'[White "Quick"]\n[FEN "7k/8/8/8/8/8/8/K7 w - - 0 1"]\n\n*\n\n{LOST_QUEEN}')
    command = [sys.executable, "-m", "lancehead", "analyse", "in.pgn", "--time", "500", *OUTPUTS]
    hear_ctrl_c = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)  # noqa: E731
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, preexec_fn=hear_ctrl_c) as process:
        line = process.stderr.readline()
        process.send_signal(stop)
        assert (process.wait(), line[:13]) == (130, "game 1, Quick")
    assert re.findall(r'White "(.*)"', Path("out.pgn").read_text()) == ["Quick"]
    assert "Quick" in Page().text and "cut short" in Page().text


def test_finished_games_survive_a_cut_off_file(capsys):
    Path("in.gz").write_bytes(gzip.compress((LOST_QUEEN * 3 + "\n" * 100_000).encode())[:-12])
    assert main(["analyse", "in.gz", "--nodes", "100", *OUTPUTS]) == 1
    assert "in.gz: cannot be read past" in capsys.readouterr().err
    assert first_game(Path("out.pgn").read_text()).end().eval()


def test_the_report_explains_a_blunder_and_stands_alone():
    marked = len(re.findall(r"was\s+better", analyse(LOST_QUEEN)))
    page = Page()
    assert page.tags.count("article") == page.tags.count("a") == marked
    assert re.search(r"Qxe5\+\?\?.*?better line's\.Queens Material-", page.text)
    ids = [value for name, value in page.attributes if name == "id"]
    assert len(ids) == len(set(ids))
    assert {value for name, value in page.attributes if name in ("href", "src")} <= {f"#{each}" for each in ids}


def test_markup_in_names_and_comments_stays_text():
    markup = "</title><script>alert('&amp;')</script><img src=x>"
    tags = "".join(f'[{name} "{markup}"]\n' for name in ("Event", "White"))
    analyse(f"{tags}\n{LOST_QUEEN.replace('Qxe5+', 'Qxe5+ {' + markup + '}')}")
    assert not {"script", "img"} & set(Page().tags)
    assert Page().text.count(markup) == 3


def test_a_report_says_when_it_is_full(monkeypatch, capsys):
    monkeypatch.setattr(report, "MAX_GAMES", 2)
    assert analyse(LOST_QUEEN * 3).count("[Event") == 3
    assert Page().tags.count("section") == 2 and "leaves out 1" in Page().text
    assert "only the first 2 games" in capsys.readouterr().err
