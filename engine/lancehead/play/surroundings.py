"""Parts a saved game from the text around it, so that the game can be rewritten and the rest left as it is."""

import io
from collections import deque
from collections.abc import Sequence
from typing import NamedTuple

from lancehead.formats.pgn.split import last_word, split_games


class Surroundings(NamedTuple):
    before: str
    after: str = "\n"

    @classmethod
    def at_end_of(cls, text: str) -> "Surroundings":
        """The place for a new game, with a blank line before it."""
        if not text.strip("\ufeff \t\r\n") or text.endswith(("\n\n", "\n\r\n")):
            return cls(text)
        return cls(text + ("\n" if text.endswith("\n") else "\n\n"))

    def around(self, game: str) -> str:
        return self.before + game.rstrip("\n") + self.after


def lift_last_game(text: str, lines: Sequence[str]) -> tuple[str, Surroundings] | None:
    """The last game, from its tags to its `*`, and the rest of the text. None if it begins in the middle of a line.

    `lines` are those of the text as they were read: decoded, perhaps by a guess, and without their ends.
    """
    [tokens] = deque(split_games(lines, "the saved game"), maxlen=1)
    first, last = next(token for token in tokens if token.kind == "tag"), last_word(tokens)
    stored = io.StringIO(text, newline="").readlines()
    margin = stored[first.line - 1].partition("[")[0]
    if margin.strip("\ufeff \t"):
        return None
    has_star = last.text == "*"
    own = tokens[tokens.index(first) : tokens.index(last) + 1 if has_star else None]
    game = "".join(token.source for token in own)
    escaped = [stored[token.line - 1] for token in own if token.kind == "escape"]  # a game tree has no place for them
    before = "".join(stored[: first.line - 1])
    rest_of_line = stored[last.line - 1].split("*", game.rpartition("\n")[2].count("*"))[-1]
    after = rest_of_line + "".join(stored[last.line :]) if has_star else "\n"
    return game, Surroundings(before + margin, after.rstrip("\r\n") + "\n" + "".join(escaped) if escaped else after)
