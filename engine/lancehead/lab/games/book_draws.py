"""Draws positions at random from a book of openings, reading as little of a large one as it can."""

import random
from collections.abc import Callable, Iterator
from pathlib import Path

import chess

from lancehead.files.inputs import size_of
from lancehead.files.line_index import LineIndex, index_lines
from lancehead.files.text import read_lines
from lancehead.formats.epd import holds_position, parse_epd, position_lines
from lancehead.formats.fen import has_chess960_rights
from lancehead.lab.games.openings import pgn_openings, playable, tell_format

INDEXED_BYTES = 4 << 20  # a smaller book is read whole
_SAMPLE = 100  # lines that are checked at once, and tell the variant
_CHESS960_SHARE = 0.1  # a stale right in a book of chess can look like one of Chess960, but seldom does

_Lines = list[tuple[int, str]] | LineIndex


def drawn_positions(path: Path, chess960: bool, rng: random.Random) -> Iterator[chess.Board]:
    """Yield the book's positions without end, none again before all have come. Chess960 is also told by content."""
    count, board_at = _open_book(path, chess960)
    while True:
        drawn: set[int] = set()
        while len(drawn) < count:
            if (index := rng.randrange(count)) not in drawn:
                drawn.add(index)
                if board := board_at(index):
                    yield board


def _open_book(path: Path, chess960: bool) -> tuple[int, Callable[[int], chess.Board | None]]:
    """The number of entries, and a function that gives each one's position, or None for a comment."""
    is_pgn, text = tell_format(path, read_lines(path))
    if is_pgn:
        games = list(pgn_openings(text, path, chess960))
        return len(games), lambda index: games[index].board()
    lines: _Lines = _indexed(path) or list(position_lines(path, text))
    sample = _sample(lines)
    chess960 = chess960 or sum(has_chess960_rights(line) for _, line in sample) >= _CHESS960_SHARE * len(sample)

    def board_in(number: int, line: str) -> chess.Board | None:
        if not holds_position(line):
            return None
        return playable(parse_epd(path, number, line, chess960 or None).board, path, number)

    for entry in sample:
        board_in(*entry)
    return len(lines), lambda index: board_in(*lines[index])


def _indexed(path: Path) -> LineIndex | None:
    """Only if a good share of the lines are positions, or drawing one would take long."""
    index = index_lines(path) if (size_of(path) or 0) >= INDEXED_BYTES and path.is_file() else None
    return index if index and len(_sample(index)) >= _SAMPLE // 4 else None


def _sample(lines: _Lines) -> list[tuple[int, str]]:
    spread = (lines[index] for index in range(0, len(lines), max(len(lines) // _SAMPLE, 1)))
    return [(number, line) for number, line in spread if holds_position(line)]
