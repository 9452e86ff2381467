import re
from pathlib import Path

import lancehead

POSSESSIVE_GROUP = re.compile(r"(?<!\\)\)(?:[*+?]|\{+[\d,]+\}+)\+")


def test_no_pattern_repeats_a_group_possessively():
    """Python before 3.11.5, as in Debian 12, matches those wrongly. An atomic group does the same job."""
    sources = list(Path(lancehead.__file__).parent.rglob("*.py"))
    assert sources and not [path for path in sources if POSSESSIVE_GROUP.search(path.read_text(encoding="utf-8"))]
