from pathlib import Path

import chess
import pytest
from playwright import sync_api as playwright

from reviewing import MISSED_MATE, SCHOLAR, analyse, first_game

QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
# En passant, a promotion, and a castling in which the king stays put.
ODD_MOVES = """[Variant "Chess960"]
[FEN "4k3/1P1p4/8/4P3/8/8/8/6KR b H - 0 1"]

1... d5 2. exd6 Kd7 3. O-O Kxd6 4. b8=N *"""


@pytest.fixture(scope="module")
def browser(chromium):
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=chromium, args=QUIET)


@pytest.fixture
def visit(browser):
    complaints = []

    def open_report(games, **settings):
        analyse(games)
        page = browser.new_page(offline=True, **settings)
        page.on("pageerror", lambda error: complaints.append(error))
        page.on("console", lambda message: complaints.append(message.text))
        page.goto(Path("out.html").resolve().as_uri())
        return page

    yield open_report
    assert not complaints


def shown(page):
    """The FEN to copy, once the pieces on the board are seen to match it."""
    fen = page.input_value(".fen input")
    drawn = page.eval_on_selector_all(".viewer .board i:not(.lit)", "pieces => pieces.map(piece => piece.className)")
    pieces = chess.Board(fen, chess960=True).piece_map().items()
    assert set(drawn) == {
        f"{'bw'[piece.color]}{piece.symbol().lower()} {chess.square_name(at)}" for at, piece in pieces
    }
    return fen


def test_the_arrow_keys_replay_every_kind_of_move(visit):
    page = visit(ODD_MOVES)
    for node in first_game(ODD_MOVES).mainline():
        page.keyboard.press("ArrowRight")
        assert shown(page) == node.board().fen()
    page.keyboard.press("ArrowLeft")
    assert shown(page) == node.parent.board().fen()


def test_a_mistake_and_its_lines_are_replayed_by_click(visit):
    page = visit(SCHOLAR, viewport={"width": 360, "height": 700}, color_scheme="dark")
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    page.click(".moves button >> nth=0")
    assert page.inner_text(".seat time >> nth=1") == "5:00"
    page.click(".graph a.blunder")
    assert page.inner_text(".commentary .sentence") == "Allows mate in 1: Qxf7#. oops"
    page.click("text=Show why")
    assert chess.Board(shown(page)).is_checkmate()
    page.click("[data-line='6-better'] button >> nth=0")
    page.keyboard.press("ArrowRight")
    better = list(first_game(Path("out.pgn").read_text(encoding="utf-8")).mainline())[4].variations[1]
    assert shown(page) == better.next().board().fen()


def test_a_puzzle_hides_its_answer_and_can_be_solved(visit):
    page = visit(MISSED_MATE)
    board, answer = page.locator(".puzzle .board").first, page.locator(".puzzle details b").first

    def play(*names):
        for square in map(chess.parse_square, names):
            size = board.bounding_box()["width"] / 8
            x, y = chess.square_file(square) + 0.5, 7.5 - chess.square_rank(square)
            board.click(position={"x": x * size, "y": y * size})
        return page.locator(".puzzle output").first.inner_text()

    assert [play("h2", "h3"), play("e2", "e8")] == ["No. Try again.", "Yes. And now?"] and not answer.is_visible()
    assert play("e1", "e8") == "Solved." and answer.is_visible()


def test_the_mistakes_can_be_read_without_scripts(visit):
    mistake = visit(SCHOLAR, java_script_enabled=False).locator("#game-1-6")
    assert "Allows mate in 1: Qxf7#." in mistake.inner_text()
    assert mistake.locator(".board i.wq.h5").is_visible() and mistake.locator(".board i").count() == 32
