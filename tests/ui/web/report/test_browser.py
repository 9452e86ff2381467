from pathlib import Path

import pytest
from playwright.sync_api import expect

from browsing import after, click, drag, is_in_view, shown
from reviewing import LOST_QUEEN, MISSED_MATE, SCHOLAR, analyse, first_game

# En passant, a promotion, and a castling in which the king stays put.
ODD_MOVES = """[Variant "Chess960"]
[FEN "4k3/1P1p4/8/4P3/8/8/8/6KR b H - 0 1"]

1... d5 2. exd6 Kd7 3. O-O Kxd6 4. b8=N *"""
TWO_PROMOTIONS_MATE = '[FEN "6k1/1P3ppp/8/8/8/8/5PPP/6K1 w - - 0 30"]\n\n30. h3 h6 *\n'
THREE_GAMES = f'[Black "Ann"]\n{SCHOLAR}\n[White "Ann"]\n{MISSED_MATE}\n[White "Ann"]\n\n{LOST_QUEEN}'


def report_of(games, *more):
    analyse(games, *more)
    return Path("out.html").resolve().as_uri()


@pytest.mark.parametrize("visit", ["chromium", "firefox"], indirect=True)
def test_the_arrow_keys_replay_every_kind_of_move(visit):
    page = visit(report_of(ODD_MOVES))
    for node in first_game(ODD_MOVES).mainline():
        page.keyboard.press("ArrowRight")
        assert (shown(page), page.input_value(".fen input")) == (node.board().board_fen(), node.board().fen())
    page.keyboard.press("ArrowLeft")
    assert shown(page) == node.parent.board().board_fen()


def test_a_mistake_and_its_lines_are_replayed_by_click(visit):
    page = visit(report_of(SCHOLAR), viewport={"width": 360, "height": 700}, color_scheme="dark", offline=True)
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    page.locator(".moves .move").first.click()
    assert page.inner_text(".seat.white time") == "5:00"
    page.click(".chart .blunder")
    assert page.inner_text(".verdict .sentence") == page.inner_text("article.blunder p")
    page.get_by_role("button", name="Why").click()
    assert shown(page) == after("e4 e5 Bc4 Nc6 Qh5 Nf6 Qxf7#")
    page.keyboard.press("b")
    page.keyboard.press("ArrowRight")
    better = list(first_game(Path("out.pgn").read_text(encoding="utf-8")).mainline())[4].variations[1]
    assert shown(page) == better.next().board().board_fen()
    page.keyboard.press("Escape")
    page.keyboard.press("End")
    assert "Mate" in page.inner_text(".verdict") and "#0" not in page.inner_text("body")


def test_back_and_reload_keep_the_place_and_keys_move_the_game_in_view(visit):
    page = visit(report_of(THREE_GAMES, "--player", "Ann"), viewport={"width": 740, "height": 360})
    first, third = page.locator("#game-1"), page.locator("#game-3")
    first.locator(".board").scroll_into_view_if_needed()
    page.keyboard.press("ArrowRight")
    example = page.locator("#summary").get_by_role("link", name="Game 3")
    example.click()
    expect(third.locator(".verdict .sentence")).to_contain_text("queen")
    assert is_in_view(third.locator(".board")) and is_in_view(third.locator(".verdict .sentence"))
    page.go_back()
    expect(example).to_be_in_viewport()

    page.go_forward()
    expect(third.locator(".board")).to_be_in_viewport()
    page.keyboard.press("ArrowLeft")
    page.reload()
    expect(third.locator(".board")).to_be_in_viewport(ratio=0.99)
    assert shown(third) == after("e4 e5 Qh5 Nc6")

    first.locator(".board").scroll_into_view_if_needed()
    page.keyboard.press("ArrowRight")
    assert (shown(first), shown(third)) == (after("e4"), after("e4 e5 Qh5 Nc6"))


def test_a_puzzle_hides_its_answer_and_takes_any_good_move(visit):
    page = visit(report_of(f"{MISSED_MATE}\n{TWO_PROMOTIONS_MATE}\n{TWO_PROMOTIONS_MATE}"))
    page.get_by_role("link", name="puzzles").click()
    long = page.locator(".puzzle", has_text="mate in 2")
    click(long, "h2h3")
    expect(long.locator("output")).to_have_text("Not h3. Try again.")
    drag(long, "e2e8")
    expect(long.locator("output")).to_have_text("Yes. And now?")
    assert not long.locator("details b").is_visible()
    click(long, "e1e8")
    expect(long.locator("details b")).to_be_visible()

    one, other = page.locator(".puzzle", has_text="mate in 1").all()
    for puzzle, piece, words in ((one, "Knight", "Try again."), (one, "Rook", "Solved."), (other, "Queen", "Solved.")):
        drag(puzzle, "b7b8")
        puzzle.get_by_role("button", name=piece).click()
        expect(puzzle.locator("output")).to_contain_text(words)


def test_the_mistakes_can_be_read_without_scripts(visit):
    mistake = visit(report_of(SCHOLAR), java_script_enabled=False).locator("#game-1-6")
    assert "Allows mate in 1: Qxf7#." in mistake.inner_text()
    assert mistake.locator(".board i.wq.h5").is_visible() and mistake.locator(".board i").count() == 32
