from html.parser import HTMLParser
from pathlib import Path

import pytest

from lancehead.ui.web.report import page as report
from reviewing import LOST_QUEEN, MISSED_MATE, analyse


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


def test_the_report_explains_a_blunder_and_stands_alone():
    analyse(f'[White "Ann"]\n\n{LOST_QUEEN}\n[White "Ann"]\n{MISSED_MATE}', "--player", "Ann")
    page = Page()
    assert "Loses the queen for a pawn to 3...Nxe5." in page.text
    ids = [value for name, value in page.attributes if name == "id"]
    assert len(ids) == len(set(ids))
    assert {value for name, value in page.attributes if name in ("href", "src")} <= {f"#{each}" for each in ids}


def test_only_a_web_address_becomes_a_link():
    analyse(f'[Site "javascript:alert(1)"]\n\n{LOST_QUEEN}\n[Site "https://example.org/1"]\n\n{LOST_QUEEN}')
    assert [value for name, value in Page().attributes if name == "href" and value[0] != "#"] == [
        "https://example.org/1"
    ]


def test_markup_in_names_and_comments_stays_text():
    markup = "</title><script>alert('&amp;')</script><img src=x>"
    tags = "".join(f'[{name} "{markup}"]\n' for name in ("Event", "White"))
    analyse(f"{tags}\n{LOST_QUEEN.replace('Qxe5+', 'Qxe5+ {' + markup + '}')}")
    assert "img" not in Page().tags and Page().tags.count("script") == 3  # the game's data, the puzzle's, and ours
    assert Page().text.count(markup) == 3


def test_a_report_says_when_it_is_full(monkeypatch, capsys):
    monkeypatch.setattr(report, "MAX_GAMES", 2)
    assert analyse(LOST_QUEEN * 3).count("[Event") == 3
    assert Page().attributes.count(("class", "game")) == 2 and "leaves out 1" in Page().text
    assert "only the first 2 games" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("control", "words"),
    [("20+0", "20 seconds"), ("90+1", "90 seconds + 1 a move"), ("600+5", "10+5"), ("180", "3+0"), ("-", "")],
)
def test_a_time_control_reads_as_players_say_it(control, words):
    assert report.time_control_text({"TimeControl": control}) == words
