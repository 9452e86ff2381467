"""Who played a game, as its tags say and as people type it."""

import re
import unicodedata
from collections import Counter
from collections.abc import Mapping

import chess

_NAME_TAGS = {chess.WHITE: "White", chess.BLACK: "Black"}


def side_name(color: chess.Color) -> str:
    """Returns "White" or "Black"."""
    return chess.COLOR_NAMES[color].title()


def tag(headers: Mapping[str, str], name: str) -> str:
    """The tag's value, without the question marks that stand for what is not known."""
    return headers.get(name, "").replace(".??", "").strip("? ")


def players(headers: Mapping[str, str]) -> str:
    """Both names, as in "Morphy - Anderssen"."""
    return " - ".join(tag(headers, side) or side for side in _NAME_TAGS.values())


def side_of(player: str, headers: Mapping[str, str]) -> chess.Color | None:
    """The player's colour, or None if they did not play. Case, punctuation and the order of names do not matter."""
    wanted = name_words(player)
    return next((color for color, name in _NAME_TAGS.items() if name_words(tag(headers, name)) == wanted), None)


def name_words(name: str) -> list[str]:
    return sorted(re.findall(r"[^\s,.]+", unicodedata.normalize("NFC", name).casefold()))


class Roster:
    """The names in games that were passed over, to suggest to someone who has misspelt one."""

    def __init__(self) -> None:
        self._names = Counter[str]()

    def add(self, headers: Mapping[str, str]) -> None:
        self._names.update(filter(None, (tag(headers, name)[:40] for name in _NAME_TAGS.values())))

    def suggestion(self) -> str:
        """The end of a message, or "" if no game had a name."""
        names = ", ".join(repr(name) for name, _ in self._names.most_common(3))
        return names and f"; the commonest names are {names}"
