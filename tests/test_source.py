import re
from pathlib import Path

import lancehead

PACKAGE, TESTS = Path(lancehead.__file__).parent, Path(__file__).parent
POSSESSIVE_GROUP = re.compile(r"(?<!\\)\)(?:[*+?]|\{+[\d,]+\}+)\+")


def test_no_pattern_repeats_a_group_possessively():
    """Python before 3.11.5, as in Debian 12, matches those wrongly. An atomic group does the same job."""
    sources = list(PACKAGE.rglob("*.py"))
    assert sources and not [path for path in sources if POSSESSIVE_GROUP.search(path.read_text(encoding="utf-8"))]


def test_the_tests_mirror_the_package_and_the_scripts_beside_it():
    folders = {path.parent.relative_to(TESTS) for path in TESTS.rglob("test_*.py")}
    strays = {folder for folder in folders if not ((PACKAGE / folder).is_dir() or (TESTS.parent / folder).is_dir())}
    assert strays == {Path("released")}
    assert {path.parent.name for path in PACKAGE.glob("*/__init__.py")} <= {path.name for path in TESTS.iterdir()}
