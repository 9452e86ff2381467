"""Keeps the game at the end of a PGN file, and leaves the games before it byte for byte as they were."""

import os
import secrets
from collections import deque
from contextlib import suppress
from datetime import datetime
from pathlib import Path

import chess.pgn
import platformdirs

from lancehead.errors import InputError
from lancehead.files.atomic import check_writable, write_atomically
from lancehead.files.text import read_lines
from lancehead.formats.pgn.games import BrokenGame, parse_games
from lancehead.play.game import Game
from lancehead.play.rules import by_the_rules

MAX_BYTES = 1_000_000  # the file is written again after every move


class GameFile:
    def __init__(self, path: Path, encoding: str | None = None) -> None:
        self.path, self._encoding = path, encoding
        self.unfinished: chess.pgn.Game | None = None  # the last game, if it can go on
        if path.exists() and not path.is_file() and path != Path(os.devnull):
            raise InputError(f"{path}: a game can be saved only in an ordinary file")
        if path.is_file() and path.stat().st_size > MAX_BYTES:
            raise InputError(f"{path}: over {MAX_BYTES:,} bytes, too large to write after every move; use a new file")
        self._content = self._before = self._read()
        self._is_plain, self._games, self._last_line = True, 0, 0
        if self._content.strip(b"\xef\xbb\xbf \t\r\n"):
            self._read_last_game()

    @classmethod
    def fresh(cls) -> "GameFile":
        folder().mkdir(parents=True, exist_ok=True)
        return cls(folder() / f"{datetime.now():%Y-%m-%d-%H%M%S}-{secrets.token_hex(2)}.pgn")

    @classmethod
    def last_unfinished(cls) -> "GameFile":
        for path in sorted(folder().glob("*.pgn"), key=os.path.getmtime, reverse=True):
            with suppress(InputError):
                if (file := cls(path)).unfinished:
                    return file
        raise InputError(f"there is no unfinished game in {folder()}; for one saved elsewhere, give --pgn FILE")

    def reserve(self, game: Game) -> None:
        """Find the game's place: over the last one if it is that one, else after it."""
        if game.pgn is self.unfinished:
            lines = self._content.splitlines(keepends=True)
            if self._last_line == 1 and self._games == 1:
                self._before = b""
            elif self._is_plain and lines[self._last_line - 1].lstrip().startswith(b"["):
                self._before = b"".join(lines[: self._last_line - 1])
        if self._before and not self._is_plain:
            raise InputError(f"{self.path}: a game cannot be added to a compressed or UTF-16 file; save it as UTF-8")
        if self._before and not self._before.endswith((b"\n\n", b"\n\r\n")):
            self._before += b"\n" if self._before.endswith(b"\n") else b"\n\n"
        if self.path != Path(os.devnull):
            check_writable(self.path)
            if self.path.exists() and not os.access(self.path, os.W_OK):
                raise InputError(f"{self.path}: the file is read-only")

    def save(self, game: Game) -> None:
        if self._read() not in (self._content, b""):
            raise InputError(f"{self.path}: another program has changed the file")
        content = self._before + game.text().encode(self._encoding or "utf-8")
        write_atomically(self.path, content)
        self._content = content

    def _read(self) -> bytes:
        return self.path.read_bytes() if self.path.exists() else b""

    def _read_last_game(self) -> None:
        lines = list(read_lines(self.path, encoding=self._encoding))
        [last] = deque(parse_games(lines, self.path), maxlen=1)
        if isinstance(last, BrokenGame):
            raise InputError(str(last))
        self._is_plain = b"\0" not in self._content and len(self._content.splitlines()) == len(lines)
        self._last_line, self._games = last.line, last.number
        if last.game.headers["Result"] == "*" and not by_the_rules(last.game.end().board()):
            self.unfinished = last.game


def folder() -> Path:
    """Where games go when no file is named."""
    return platformdirs.user_data_path("lancehead", appauthor=False) / "games"
