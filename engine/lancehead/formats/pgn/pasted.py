"""A game as people paste it into a command: with move numbers or without, and perhaps with its tags."""

import re
from pathlib import Path

from lancehead.errors import InputError
from lancehead.formats.pgn.games import BrokenGame, GoodGame, parse_games

SOURCE = Path("the moves given")
_FIRST_MOVE = r"(?:[a-h][34]|[Nn♘♞][acfh]3|[Nn♘♞]?[a-h][12]-?[a-h][34])[!?]*(?:[\s,]|$)"
_BEGINNING = re.compile(rf'\[\w+\s+"|1\s*\.?\s*{_FIRST_MOVE}|1\s*\.\s|{_FIRST_MOVE}')


def is_pasted_game(text: str) -> bool:
    """Whether it begins as a game does, and as no FEN or likely name of a file does."""
    return bool(_BEGINNING.match(text))


def parse_pasted(text: str, chess960: bool = False) -> GoodGame:
    """The one game in the text. Raises InputError if it is broken or there are more."""
    if not re.search(r"[\[{]", text):  # outside tags and comments, a comma only parts moves
        text = text.replace(",", " ")
    record, *more = parse_games(text.splitlines(), SOURCE, chess960=chess960)
    if isinstance(record, BrokenGame):
        raise InputError(f"{SOURCE}: {record.cause}")
    if more:
        raise InputError(f"{SOURCE}: there are {1 + len(more)} games; save them to a file, and name that")
    return record
