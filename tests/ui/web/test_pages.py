"""Each of the board's jobs, from the first click to the last, in real browsers."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from board_process import eventually
from browsing import after, centre, click, drag, is_in_view, ready, shown
from reviewing import BROKEN, LOST_QUEEN, MISSED_MATE, first_game

in_both_browsers = pytest.mark.parametrize("visit", ["chromium", "firefox"], indirect=True)
MARKUP = "<img src=x onerror=alert(1)>"
TWO_MATES = '[White "Ann"]\n[FEN "6k1/5ppp/8/8/8/8/5PPP/R3R1K1 w - - 0 30"]\n\n30. h3 h6 *\n'


def paste(page, text):
    page.get_by_role("button", name="Open").click()
    page.get_by_label("FEN or PGN").fill(text)
    page.get_by_role("button", name="Analyse").click()


def type_move(page, text):
    ready(page)
    page.get_by_label("Type a move").fill(text)
    page.keyboard.press("Enter")


@in_both_browsers
def test_analyse_judges_a_move_and_keeps_the_variations(server, visit):
    page = visit(server.address)
    expect(page.locator(".engine li")).to_have_count(3)
    page.get_by_label("Engine").uncheck()
    drag(page, "e2e4")
    click(page, "e7e5")
    type_move(page, "nf3")
    drag(page, "d8h4")
    expect(page.locator(".verdict.blunder .sentence")).to_contain_text("queen")
    expect(page.locator(".arrows .red[data-move=f3h4]")).to_be_attached()
    expect(page.locator(".board .noted.h4")).to_be_attached()

    page.locator(".line.played .move").first.click()
    assert shown(page) == after("e4 e5 Nf3 Qh4 Nxh4")
    page.keyboard.press("Escape")
    page.keyboard.press("ArrowLeft")
    drag(page, "b8c6")
    expect(page.locator(".variation")).to_have_text("2...Nc6")
    expect(page.locator(".heading .title")).to_contain_text(re.compile("Opening|Game"))
    page.get_by_role("button", name="Save").click()
    choices = first_game(page.get_by_label("PGN").input_value()).next().next().next().variations
    assert [(node.san(), node.nags) for node in choices] == [("Qh4", {4}), ("Nc6", set())]

    eventually(lambda: len(server.ask("analyses/1")["tree"]["nodes"]) == 6)
    page.reload()
    ready(page)
    assert shown(page) == after("e4 e5 Nf3 Nc6")


def test_analyse_opens_what_is_pasted_and_shows_what_lies_behind_it(server, visit):
    page = visit(server.address)
    page.get_by_label("Engine").uncheck()
    paste(page, "1. e4 e5 2. Ke3")
    expect(page.locator("dialog .fault")).to_contain_text("illegal move 2. Ke3")
    page.keyboard.press("Escape")
    paste(page, f'[White "{MARKUP}"]\n\n1. e4 {{ {MARKUP} }} e5 2. Bc4 Nc6 3. Qh5')
    expect(page.locator(".seat.white b")).to_have_text(MARKUP)
    expect(page.locator(".comment")).to_have_text(MARKUP)
    page.keyboard.press("End")
    for chip in ("Threat", "Piece worth", "Evaluation"):
        page.get_by_label(chip, exact=True).check()
    expect(page.locator(".threat")).to_contain_text("Qxf7#")
    expect(page.locator(".board .worth")).to_have_count(30)
    expect(page.locator(".groups")).to_contain_text("Mobility")

    paste(page, fen := "8/1P2k3/8/8/8/8/8/4K2R w K - 0 1")
    expect(page.locator(".board > i")).to_have_count(4)
    drag(page, "b7b8")
    page.get_by_role("button", name="Knight").click()
    type_move(page, "e7d6")
    drag(page, "e1h1")
    assert shown(page) == after("b8=N Kd6 O-O", fen)
    page.go_back()
    expect(page.locator(".threat")).to_contain_text("Qxf7#")

    page.get_by_role("button", name="Open").click()
    for name in ("Set up a position", "Clear"):
        page.get_by_role("button", name=name).click()
    for piece, square in (("white king", "b6"), ("white rook", "h1"), ("black king", "a8")):
        page.get_by_label(piece).check()
        page.mouse.click(*centre(page.locator("dialog .board"), square))
    page.get_by_label("White to move").check()
    page.get_by_role("button", name="Analyse").click()
    expect(page.locator("main .board")).to_have_attribute("aria-label", "The position k7/8/1K6/8/8/8/8/7R w - - 0 1")


@in_both_browsers
def test_play_warns_hints_takes_back_and_reviews(server, visit):
    page = visit(f"{server.address}#play")
    page.get_by_label("5+3").check()
    page.get_by_label("The coach warns me").check()
    page.get_by_text("Start from a position").click()
    page.get_by_label("FEN").fill(fen := "3r2k1/5ppp/8/8/8/8/4RPPP/4R1K1 w - - 0 30")
    page.get_by_role("button", name="Start the game").click()
    expect(page.locator(".seat.white time.running")).to_have_text(re.compile(r"[45]:\d\d"))

    drag(page, "e2d2")
    expect(page.locator(".verdict.blunder")).to_contain_text("30.Rd2??")
    page.get_by_role("button", name="Play it anyway").click()
    expect(page.locator(".moves .move")).to_have_count(2)
    page.get_by_role("button", name="Take back").click()
    expect(page.locator(".moves .move")).to_have_count(0)
    page.get_by_role("button", name="Hint").click()
    expect(page.locator(".arrows circle")).to_be_attached()
    page.get_by_role("button", name="Hint").click()
    expect(page.locator(".verdict")).to_contain_text("Try 30.Re8+")

    click(page, "e2e8")
    expect(page.locator(".moves .move")).to_have_count(2)
    page.reload()
    click(page, "e1e8")
    expect(page.locator(".verdict")).to_contain_text("You won")
    [saved] = server.folder.glob("lancehead/games/*.pgn")
    assert first_game(saved.read_text()).end().board().board_fen() == after("Re8 Rxe8 Rxe8", fen)
    page.get_by_role("button", name="Review").click()
    expect(page.locator(".seat.white .tally b")).to_have_text("100%")


def test_play_begins_chess960_as_black_and_follows_another_tab(server, visit):
    page = visit(f"{server.address}#play")
    for choice in ("Black", "Chess960", "3+2"):
        page.get_by_label(choice).check()
    page.get_by_label("Level").press("Home")
    page.get_by_role("button", name="Start the game").click()
    assert "flipped" in ready(page).get_attribute("class")
    other = visit(page.url)
    other.get_by_role("button", name="Resign").click()
    other.locator("dialog").get_by_role("button", name="Resign").click()
    expect(page.locator(".verdict")).to_contain_text("You lost")
    [saved] = server.folder.glob("lancehead/games/*.pgn")
    game = first_game(saved.read_text())
    assert game.board().chess960 and int(game.headers["WhiteElo"]) < 1000


@in_both_browsers
def test_review_sums_up_a_file_and_opens_its_games(server, visit):
    games = f'[White "Ann"]\n[Black "{MARKUP}"]\n\n{LOST_QUEEN}\n[White "Ann"]\n{MISSED_MATE}\n{BROKEN}'
    Path("club.pgn").write_text(games, encoding="utf-16")
    page = visit(f"{server.address}#review")
    page.locator("input[type=file]").set_input_files("club.pgn")
    expect(page.locator(".summary .record").first).to_contain_text("Ann 2 games")
    expect(page.locator(".games li").first).to_contain_text(MARKUP)
    expect(page.locator(".games li").last).to_contain_text("illegal move 2. Ke3")
    assert page.locator("main img").count() == 0

    page.get_by_role("link", name="Game 1, 3.Qxe5+??").click()
    expect(page.locator(".verdict.blunder")).to_contain_text("queen")
    drag(page, "f8e7")
    expect(page.locator(".variation")).to_contain_text("3...Be7")
    page.go_back()
    report = page.get_by_role("link", name="Report").get_attribute("href").removeprefix("api/")
    text = server.send("GET", report).read().decode()
    assert text.count('<details class="game"') == 2 and server.root not in text


@in_both_browsers
def test_practise_takes_any_good_move_and_brings_a_miss_back_sooner(server, visit):
    server.review(f'{TWO_MATES}\n[White "Ann"]\n{MISSED_MATE}')
    page = visit(f"{server.address}#practise")
    drag(page, "e2d2")
    expect(page.locator(".verdict")).to_contain_text("Not 30.Rd2")
    page.get_by_role("button", name="Try again").click()
    drag(page, "e2e8")
    drag(page, "e1e8")
    expect(page.locator(".verdict")).to_contain_text("comes back in 10 minutes")

    page.get_by_role("button", name="Next").click()
    expect(page.locator(".verdict")).to_contain_text("mate in 1")
    answer = server.ask("practice/next")["exercise"]["answer"][0]["uci"]
    drag(page, ({"a1a8", "e1e8"} - {answer}).pop())
    expect(page.locator(".verdict.good")).to_contain_text(re.compile(r"comes back in \d days"))
    page.reload()
    expect(page.locator(".empty")).to_contain_text("You have 2 exercises")


def test_a_phone_shows_the_board_and_the_verdict_either_way_up(server, visit):
    server.review(LOST_QUEEN)
    page = visit(f"{server.address}#game/1/5", has_touch=True, color_scheme="dark")
    page.get_by_label("Engine").uncheck()
    for width, height in ((360, 700), (740, 360)):
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate("scrollTo(0, 0), document.querySelector('.panel').scrollTo(0, 0)")
        assert page.evaluate("document.documentElement.scrollWidth") == width
        assert all(is_in_view(page.locator(part)) for part in (".board", ".verdict .sentence", ".controls"))
    for square in ("c6", "e5"):
        page.touchscreen.tap(*centre(ready(page), square))
    page.set_viewport_size({"width": 360, "height": 500})  # so that the page could scroll under the finger
    board, finger = ready(page), page.context.new_cdp_session(page)
    for kind, squares in (("touchStart", ["d2"]), ("touchMove", ["d3"]), ("touchMove", ["d4"]), ("touchEnd", [])):
        points = [dict(zip("xy", centre(board, square), strict=True)) for square in squares]
        finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    eventually(lambda: shown(page) == after("e4 e5 Qh5 Nc6 Qxe5+ Nxe5 d4"))
    assert page.evaluate("getComputedStyle(document.body).backgroundColor") == "rgb(23, 23, 21)"
