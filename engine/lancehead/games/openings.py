"""The openings of a match, in an order that depends only on their source and the seed."""

import hashlib
import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import chess

from lancehead.errors import InputError
from lancehead.files.progress import reading_bar
from lancehead.formats.epd import parse_epd, position_lines
from lancehead.formats.pgn.games import BrokenGame, read_games
from lancehead.games.builtin_openings import LINES, builtin_opening
from lancehead.games.game import Opening
from lancehead.games.referee import by_the_rules

CHECKED_POSITIONS = 10_000  # a book may hold millions; the rest are checked as they come up
_CHESS960_POSITIONS = 960


@dataclass(frozen=True)
class Openings:
    """`openings.get(n)` is the opening of pair n, from 0. After `count` pairs they repeat."""

    get: Callable[[int], Opening]
    count: int | None
    fingerprint: str


def load_openings(path: Path | None, chess960: bool = False, seed: int = 0) -> Openings:
    if path is None and chess960:
        return _shuffled(range(_CHESS960_POSITIONS), chess.Board.from_chess960_pos, seed)
    if path is None:
        return Openings(lambda pair: Opening.leading_to(builtin_opening(pair, seed)), None, _digest(LINES))
    if _is_pgn(path):
        lines = list(_pgn_openings(path, chess960))
        return _shuffled(
            [" ".join([line.fen, *map(str, line.moves)]) for line in lines], lambda index: lines[index].board(), seed
        )
    return _epd_openings(path, chess960, seed)


def _shuffled(entries: Sequence[object], board_at: Callable[[int], chess.Board], seed: int) -> Openings:
    order = list(range(len(entries)))
    random.Random(seed).shuffle(order)
    return Openings(lambda pair: Opening.leading_to(board_at(order[pair % len(order)])), len(order), _digest(entries))


def _is_pgn(path: Path) -> bool:
    if ".pgn" in (suffix.lower() for suffix in path.suffixes[-2:]):
        return True
    return path.is_file() and next(position_lines(path))[1].startswith(("[", "{", "1."))


def _epd_openings(path: Path, chess960: bool, seed: int) -> Openings:
    lines = list(position_lines(path))

    def board_at(index: int) -> chess.Board:
        number, text = lines[index]
        return _playable(parse_epd(path, number, text, chess960 or None).board, path, number)

    for index in range(min(len(lines), CHECKED_POSITIONS)):
        board_at(index)
    return _shuffled([text for _, text in lines], board_at, seed)


def _pgn_openings(path: Path, chess960: bool) -> Iterator[Opening]:
    with reading_bar(path) as bar:
        for entry in read_games(path, bar.update):
            if isinstance(entry, BrokenGame):
                raise InputError(str(entry))
            board = _playable(entry.game.end().board(), path, entry.line)
            yield Opening.leading_to(_as_chess960(board) if chess960 else board)


def _as_chess960(board: chess.Board) -> chess.Board:
    """The same game, with castling written as king takes rook."""
    standard, converted = board.root(), board.root()
    converted.chess960 = True
    for move in board.move_stack:
        converted.push_san(standard.san_and_push(move))
    return converted


def _playable(board: chess.Board, path: Path, line: int) -> chess.Board:
    if ending := by_the_rules(board):
        raise InputError(f"{path}, line {line}: the game is over before it starts ({ending.reason})")
    return board


def _digest(entries: Sequence[object]) -> str:
    digest = hashlib.sha256()
    for entry in entries:
        digest.update(f"{entry}\n".encode())
    return digest.hexdigest()
