"""Reads what is dropped or pasted into the page, as the commands read files."""

import io
import re
from collections.abc import Iterable
from pathlib import Path

import chess.pgn

from lancehead.errors import InputError, printable
from lancehead.files.inputs import unpacking
from lancehead.files.text import decode_lines
from lancehead.formats.epd import holds_position, parse_epd
from lancehead.formats.pgn.games import BrokenGame, parse_games
from lancehead.formats.pgn.split import split_games

MAX_BYTES = 5_000_000  # of any request, and of a compressed file once it is unpacked
MAX_GAMES = 500  # as many as a report holds
_LIKE_A_FEN = re.compile(r"\w+(/\w*){3}")


def lines_of(content: bytes, name: str) -> list[str]:
    """`name` is only for messages: no file is opened."""
    label = Path(printable(name))
    with unpacking(io.BytesIO(content), label) as stream:
        return limited(decode_lines(stream, label), name)


def limited(lines: Iterable[str], name: str) -> list[str]:
    kept, size = [], 0
    for line in lines:
        kept.append(line)
        if (size := size + len(line) + 1) > MAX_BYTES:
            raise InputError(f"{name}: the board takes up to {MAX_BYTES // 10**6} MB; `lancehead analyse` has no limit")
    return kept


def position_in(lines: list[str], name: str) -> chess.pgn.Game | None:
    """If the text is a FEN or a line of EPD: a game that starts there."""
    numbered = [(number, line.strip()) for number, line in enumerate(lines, 1) if holds_position(line.strip())]
    if not numbered or not _LIKE_A_FEN.match(numbered[0][1]):
        return None
    if len(numbered) > 1:
        raise InputError(f"{name}: the board takes one position at a time, on one line")
    return chess.pgn.Game.from_board(parse_epd(Path(name), *numbered[0]).board)


def games_in(lines: list[str], name: str, most: int = MAX_GAMES) -> list[chess.pgn.Game | BrokenGame]:
    """At least one of them can be read."""
    if (count := sum(1 for _ in split_games(lines, name, whole_games=True))) > most:
        raise InputError(f"{name}: these are {count:,} games, and the limit here is {most}")
    records = list(parse_games(lines, Path(name)))
    if all(isinstance(record, BrokenGame) for record in records):
        raise InputError(str(records[0]))
    return [record if isinstance(record, BrokenGame) else record.game for record in records]
