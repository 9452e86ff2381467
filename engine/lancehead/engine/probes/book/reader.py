"""Plays from a Polyglot book."""

import random
import stat
from collections import Counter
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import chess

from lancehead.engine.probes.book.polyglot import BookFile, encode_move, moves_by_code, position_keys
from lancehead.errors import InputError

BUILT_IN = Path(__file__).parents[3] / "data" / "book.bin"


class BookMove(NamedTuple):
    move: chess.Move
    weight: int


class Book:
    """The book in a file, or the built-in one.

    The file is open only during a look-up. So there is nothing to close, threads can share a book, and it can be
    rebuilt while in use, on Windows too. If it is not a sound book, now or at a later look-up, InputError says why.
    """

    def __init__(self, path: Path | None = None) -> None:
        self.path = (path or BUILT_IN).absolute()
        self._checked_version: tuple[int, ...] = ()
        with self._open():
            pass

    def moves(self, board: chess.Board) -> list[BookMove]:
        """The legal moves that the book lists, heaviest first. Castling is in the board's own notation."""
        with self._open() as file:
            entries = next(filter(None, map(file.find, position_keys(board))), [])
        legal = moves_by_code(board) if entries else {}
        weights = Counter[chess.Move]()
        for entry in entries:
            if entry.move in legal:
                weights[legal[entry.move]] += entry.weight
        return [BookMove(move, weight) for move, weight in weights.most_common()]

    def choose(
        self, board: chess.Board, *, best: bool, rng: random.Random, allowed: Collection[chess.Move] | None = None
    ) -> chess.Move | None:
        """The heaviest move or one drawn by weight, among `allowed` if given. None means that the book has none."""
        options = [option for option in self.moves(board) if option.weight]  # weight 0 means "never play this"
        if allowed is not None:
            codes = {encode_move(board, move) for move in allowed}
            options = [option for option in options if encode_move(board, option.move) in codes]
        if not options:
            return None
        return options[0].move if best else rng.choices(options, [option.weight for option in options])[0].move

    @contextmanager
    def _open(self) -> Iterator[BookFile]:
        try:
            status = self.path.stat()
            if not stat.S_ISREG(status.st_mode):  # opening a pipe would wait for ever
                raise self._unusable("it is a folder" if stat.S_ISDIR(status.st_mode) else "it is not a regular file")
            with self.path.open("rb", buffering=0) as stream:
                file = BookFile(stream)
                if (version := (status.st_ino, status.st_size, status.st_mtime_ns)) != self._checked_version:
                    if fault := file.fault():
                        raise self._unusable(fault)
                    self._checked_version = version
                yield file
        except InputError:
            raise
        except (OSError, EOFError, ValueError) as error:  # ValueError: a name that no file can have
            raise self._unusable(getattr(error, "strerror", None) or str(error)) from None

    def _unusable(self, cause: str) -> InputError:
        return InputError(f"cannot use the book {self.path}: {cause}")
