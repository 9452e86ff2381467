"""The page's signs for what the terminal spells in ASCII."""

import re

_SYMBOLS = {"<=": "≤", ">=": "≥", "->": "→", "+inf": "+∞", "-inf": "\N{MINUS SIGN}∞"}
_ASCII = re.compile("|".join(map(re.escape, _SYMBOLS)))


def with_symbols(text: str) -> str:
    return _ASCII.sub(lambda match: _SYMBOLS[match[0]], text)
