"""The openings of a match, in an order that depends only on their source and the seed."""

import hashlib
import random
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import chess

from lancehead.errors import InputError
from lancehead.files.progress import reading_bar
from lancehead.files.text import peek_line, read_lines
from lancehead.formats.epd import parse_epd, position_lines
from lancehead.formats.pgn.games import BrokenGame, parse_games
from lancehead.lab.games.builtin_openings import LINES, builtin_opening
from lancehead.lab.games.game import Opening
from lancehead.play.rules import by_the_rules

CHECKED_POSITIONS = 10_000  # a book may hold millions; the rest are checked as they come up
_CHESS960_POSITIONS = 960
_TELLING_LINE = re.compile(r"(?P<pgn>[\[{]|1\s*\.)|(?:\w+/){7}|startpos")


@dataclass(frozen=True)
class Openings:
    """`openings.get(n)` is the opening of pair n, from 0. After `count` pairs they repeat."""

    get: Callable[[int], Opening]
    count: int | None
    fingerprint: str


def load_openings(path: Path | None, chess960: bool = False, seed: int = 0, encoding: str | None = None) -> Openings:
    if path is None and chess960:
        return _shuffled(range(_CHESS960_POSITIONS), chess.Board.from_chess960_pos, seed)
    if path is None:
        return Openings(lambda pair: Opening.leading_to(builtin_opening(pair, seed)), None, _digest(LINES))
    with reading_bar(path) as bar:
        is_pgn, lines = tell_format(path, read_lines(path, bar.update, encoding))
        if not is_pgn:
            return _epd_openings(list(position_lines(path, lines)), path, chess960, seed)
        games = list(pgn_openings(lines, path, chess960))
    entries = [" ".join([game.fen, *map(str, game.moves)]) for game in games]
    return _shuffled(entries, lambda index: games[index].board(), seed)


def double_chess960_openings(seed: int) -> Openings:
    """Each side has its own first rank. Black's list slips by one on each pass, so every combination comes up."""
    count, generator = _CHESS960_POSITIONS, random.Random(seed)
    whites, blacks = generator.sample(range(count), count), generator.sample(range(count), count)

    def get(pair: int) -> Opening:
        board = chess.Board.from_chess960_pos(whites[pair % count])
        other = chess.Board.from_chess960_pos(blacks[(pair + pair // count) % count])
        board.set_piece_map(board.piece_map() | other.piece_map(mask=chess.BB_RANK_8))
        board.castling_rights = board.rooks
        return Opening.leading_to(board)

    return Openings(get, count**2, _digest(["double Chess960"]))


def _shuffled(entries: Sequence[object], board_at: Callable[[int], chess.Board], seed: int) -> Openings:
    order = list(range(len(entries)))
    random.Random(seed).shuffle(order)
    return Openings(lambda pair: Opening.leading_to(board_at(order[pair % len(order)])), len(order), _digest(entries))


def tell_format(path: Path, lines: Iterable[str]) -> tuple[bool, Iterator[str]]:
    """Whether it is PGN, and the lines again. A pipe has no name, so that decides only if the content shows no sign."""
    telling_line, lines = peek_line(lines, _TELLING_LINE.match)
    if sign := _TELLING_LINE.match(telling_line):
        return bool(sign["pgn"]), lines
    return ".pgn" in (suffix.lower() for suffix in path.suffixes[-2:]), lines


def _epd_openings(lines: list[tuple[int, str]], path: Path, chess960: bool, seed: int) -> Openings:
    def board_at(index: int) -> chess.Board:
        number, text = lines[index]
        return playable(parse_epd(path, number, text, chess960 or None).board, path, number)

    for index in range(min(len(lines), CHECKED_POSITIONS)):
        board_at(index)
    return _shuffled([text for _, text in lines], board_at, seed)


def pgn_openings(lines: Iterable[str], path: Path, chess960: bool) -> Iterator[Opening]:
    for entry in parse_games(lines, path, chess960=chess960):
        if isinstance(entry, BrokenGame):
            raise InputError(str(entry))
        yield Opening.leading_to(playable(entry.game.end().board(), path, entry.line))


def playable(board: chess.Board, path: Path, line: int) -> chess.Board:
    if ending := by_the_rules(board):
        raise InputError(f"{path}, line {line}: the game is over before it starts ({ending.reason})")
    return board


def _digest(entries: Sequence[object]) -> str:
    digest = hashlib.sha256()
    for entry in entries:
        digest.update(f"{entry}\n".encode())
    return digest.hexdigest()
