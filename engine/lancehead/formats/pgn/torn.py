"""Tells the beginning of a game, as a power cut leaves it at the end of a file, from anything that a person wrote."""

import re

_TAGS = re.compile(rb"(?>(?:\[[^\n]*\]\n)*)(?:\[[^\n]*\Z)?")
_NO_BLANK_LINE = rb"\n(?!\s*\n)"
_MOVETEXT = re.compile(
    rb"\n(?>(?:\{[^}]*+\}|[-a-hKQRBNOx0-9+#=$./() ]|%s)*)(?:\{(?>(?:[^}\n]|%s)*))?" % (_NO_BLANK_LINE, _NO_BLANK_LINE)
)
_RESULT_AT_END = re.compile(rb"(?:^|[\s}])(?:1-0|0-1|1/2-1/2)\s*\Z")


def is_torn_game(rest: bytes, beginning: bytes) -> bool:
    """Whether `rest` is one game that starts like `beginning` and is cut short, perhaps with zeros after the cut."""
    text = rest.rstrip(b"\0").replace(b"\r", b"")
    if not text.startswith(beginning):
        return beginning.startswith(text)
    moves = _TAGS.sub(b"", text, count=1)
    is_inside_comment = moves.rfind(b"{") > moves.rfind(b"}")
    return not moves or bool(_MOVETEXT.fullmatch(moves) and (is_inside_comment or not _RESULT_AT_END.search(moves)))
