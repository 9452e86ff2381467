"""The games that are being played. They are files in the terminal's folder, so either can take up the other's."""

import hashlib
import os
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from pathlib import Path

from lancehead.errors import InputError
from lancehead.files.text import read_lines
from lancehead.play.advice import Adviser
from lancehead.play.game import Game
from lancehead.play.game_file import GameFile, folder
from lancehead.play.keeper import Keeper
from lancehead.play.opponent import Opponent
from lancehead.play.sitting import Sitting
from lancehead.ui.web.engines import Engines

_ABSENT_SECONDS = 5  # an open page asks for its game every second


class OpenGame:
    def __init__(self, game: Game, file: GameFile, opponent: Opponent, adviser: Adviser) -> None:
        self.troubles: list[str] = []
        self.keeper = Keeper(game, file, self.troubles.append)
        self.sitting = Sitting(game, opponent, adviser, self.keeper.save)
        self.is_closed = game.ending is not None  # a game that ended in an earlier sitting is only read
        self.lock = threading.Lock()
        self.last_seen = time.monotonic()

    @property
    def is_left(self) -> bool:
        """Whether it is better read from its file again, where its clock has stood still."""
        is_absent = time.monotonic() - self.last_seen > _ABSENT_SECONDS
        return is_absent and not self.lock.locked() and self.keeper.is_saved


class Sittings:
    """The page knows a game by a digest of its file's name, which can only pick one of the files that are there."""

    def __init__(self, engines: Engines) -> None:
        self._engines = engines
        self._open: dict[str, OpenGame] = {}
        self._lock = threading.Lock()

    def begin(self, game: Game) -> str:
        file = GameFile.fresh()
        file.reserve(game)
        with self._lock:
            opened = self._open[key := _key(file.path)] = OpenGame(game, file, *self._players)
        opened.keeper.save()
        return key

    def find(self, key: str) -> OpenGame:
        with self._lock:
            opened = self._open.get(key)
            if not opened or opened.is_left:
                opened = self._open[key] = self._read(opened.keeper.path if opened else _path(key))
            opened.last_seen = time.monotonic()
            return opened

    @contextmanager
    def take(self, key: str) -> Iterator[OpenGame]:
        """The game, for one request at a time."""
        with (opened := self.find(key)).lock:
            try:
                yield opened
            finally:
                opened.last_seen = time.monotonic()

    def saved(self) -> Iterator[tuple[str, Game]]:
        """The latest first."""
        for path in sorted(folder().glob("*.pgn"), key=os.path.getmtime, reverse=True):
            with suppress(InputError, OSError):
                yield _key(path), _game_in(path)

    @cached_property
    def _players(self) -> tuple[Opponent, Adviser]:
        return Opponent(self._engines.start_opponent()), Adviser(self._engines.start_coach())

    def _read(self, path: Path) -> OpenGame:
        file = GameFile(path)
        game = Game(file.unfinished) if file.unfinished else _game_in(path)
        if file.unfinished:
            file.reserve(game)
        return OpenGame(game, file, *self._players)


def _key(path: Path) -> str:
    return hashlib.sha256(os.fsencode(path.name)).hexdigest()[:12]


def _path(key: str) -> Path:
    if not (path := next((each for each in folder().glob("*.pgn") if _key(each) == key), None)):
        raise InputError("there is no such game; it may have been removed")
    return path


def _game_in(path: Path) -> Game:
    return Game.from_text("\n".join(read_lines(path)))
