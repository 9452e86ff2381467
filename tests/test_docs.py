"""The manual's links lead somewhere, and nothing in it is out of reach."""

import re
import shlex
import tomllib
from pathlib import Path

import pytest

from lancehead.ui.cli.main import build_parser

ROOT = Path(__file__).parents[1]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("[!.]*/*.md")])


def prose(page):
    return re.sub(r"```.*?```", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)


def links(page):
    return [link for link in re.findall(r"\]\(([^)\s]+)\)", prose(page)) if "://" not in link]


def anchors(page):
    """As GitHub makes them."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_links_and_anchors_resolve(page):
    for link in links(page):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


def test_the_readme_lists_every_page():
    listed = {ROOT / link.partition("#")[0] for link in links(ROOT / "README.md")}
    assert set(ROOT.glob("docs/*.md")) <= listed


def test_every_picture_is_shown():
    shown = {(page.parent / link).resolve() for page in PAGES for link in links(page)}
    assert {picture.resolve() for picture in ROOT.glob("docs/images/*")} <= shown


def test_the_pages_that_the_source_names_exist():
    sources = (path.read_text(encoding="utf-8") for path in ROOT.glob("[!.]*/**/*.py"))
    named = {ROOT / name for source in sources for name in re.findall(r"docs/[\w-]+\.md", source)}
    assert named and named <= set(PAGES)


def test_the_architecture_lists_the_layers_in_their_order():
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    layers = settings["tool"]["importlinter"]["contracts"][0]["layers"]
    folders = [layer for layer in layers if (ROOT / "engine" / "lancehead" / layer).is_dir()]
    assert re.findall(r"^\| `(\w+)/` \|", prose(ROOT / "docs" / "architecture.md"), re.MULTILINE) == folders


def test_every_command_in_the_manual_parses():
    blocks = re.findall(
        r"```(?:sh|console)\n(.*?)```", "".join(p.read_text(encoding="utf-8") for p in PAGES), re.DOTALL
    )
    lines = re.findall(r"^(?:\$ )?lancehead (.*)", "".join(blocks).replace("\\\n", ""), re.MULTILINE)
    assert len(lines) > 30
    for words in (shlex.split(line, comments=True) for line in lines):
        assert build_parser(words[0]).parse_args(words).run, words
