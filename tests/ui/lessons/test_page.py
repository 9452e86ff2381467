import pytest
from playwright import sync_api as playwright

from lancehead.ui.cli.main import main

TEXTBOOK = "[[3,12,8],[2,4,6],[14,5,2]]"
# The labels that an edge runs through or another label covers, and those that stick out of their box.
FLAWS = """figure => {
    const labels = [...figure.querySelectorAll("g text")].map(text => [text, text.getBoundingClientRect()]);
    const points = [...figure.querySelectorAll("line")].flatMap(line => Array.from({length: 41}, (_, step) =>
        line.getPointAtLength(line.getTotalLength() * step / 40).matrixTransform(line.getScreenCTM())));
    const holds = (box, x, y) => box.left < x && x < box.right && box.top < y && y < box.bottom;
    const meets = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
    return labels.filter(([text, box]) => {
        const frame = text.parentNode.querySelector("rect").getBoundingClientRect();
        return points.some(({x, y}) => holds(box, x, y))
            || labels.some(([other, its]) => other.parentNode !== text.parentNode && meets(box, its))
            || (meets(box, frame) && box.width > frame.width);
    }).map(([text]) => text.textContent);
}"""


@pytest.fixture(scope="module")
def phone(chromium):
    with playwright.sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=chromium, args=["--disable-background-networking"])
        yield browser.new_page(offline=True, viewport={"width": 390, "height": 800})


@pytest.fixture
def visit(phone, tmp_path):
    def open_page(*words):
        assert main(["tree", *words, "--html", str(tmp_path / "tree.html")]) == 0
        phone.goto((tmp_path / "tree.html").as_uri())
        assert phone.evaluate("document.documentElement.scrollWidth") == 390
        return phone

    return open_page


def test_the_green_line_of_every_search_ends_at_a_leaf(visit):
    for panel in visit("tictactoe", "X../.../...").locator("article").all():
        line = panel.locator(".outline li.expected")
        assert (line.count(), line.last.is_visible(), "below" in line.last.inner_text()) == (9, True, False)


def test_the_textbook_tree_fits_a_phone_and_names_what_is_skipped(visit):
    page = visit(TEXTBOOK)
    assert page.eval_on_selector_all(".scroll", "all => all.every(each => each.scrollWidth <= each.clientWidth)")
    assert page.locator(".scrolls:visible").count() == 0
    assert page.locator(".figure").nth(1).locator("g.skipped .move").all_text_contents() == ["2.2", "2.3"]
    assert "\N{MULTIPLICATION SIGN} marks a move that a cutoff skips" in page.inner_text("body")


@pytest.mark.parametrize(
    "words",
    [
        [TEXTBOOK],
        ["[[[-100.25]],[[1,2],[3,[4,5]]],7,[[0],[1000000]]]"],
        ["[[(1,2,6),(4,2,3)],[(6,1,2),(7,4,1)]]"],
        ["tictactoe", "XOX/OX./..O"],
        ["8/8/8/8/8/k7/7p/K7 w"],
    ],
    ids=["textbook", "uneven", "three players", "tic-tac-toe", "chess"],
)
def test_nothing_runs_through_a_label(visit, words):
    figures = visit(*words).locator(".figure").all()
    assert figures and not any(figure.evaluate(FLAWS) for figure in figures)


def test_a_diagram_that_is_too_wide_says_that_it_scrolls(visit):
    assert visit(str([[1, 2, 3, 4, 5]] * 5)).locator(".scrolls:visible").count() == 3
