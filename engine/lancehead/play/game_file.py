"""Keeps the game at the end of a PGN file, and leaves all else in the file as it was."""

import os
import secrets
from collections import deque
from contextlib import suppress
from datetime import datetime
from pathlib import Path

import chess.pgn
import platformdirs

from lancehead.errors import InputError
from lancehead.files.atomic import write_atomically
from lancehead.files.inputs import open_input
from lancehead.files.text import decode_lines
from lancehead.formats.pgn.games import BrokenGame, GoodGame, parse_games
from lancehead.play.game import VERSION_TAG, Game
from lancehead.play.rules import by_the_rules
from lancehead.play.surroundings import Surroundings, lift_last_game

MAX_BYTES = 1_000_000  # the file is written again after every move


class GameFile:
    def __init__(self, path: Path, encoding: str | None = None) -> None:
        self.path, self._encoding = path, encoding
        self.unfinished: chess.pgn.Game | None = None  # the last game, if it can go on
        if path.exists() and not path.is_file() and path != Path(os.devnull):
            raise InputError(f"{path}: a game can be saved only in an ordinary file")
        if path.is_file() and path.stat().st_size > MAX_BYTES:
            raise InputError(f"{path}: over {MAX_BYTES:,} bytes, too large to write after every move; use a new file")
        self._content = self._read()
        self._text: str | None = ""  # None if no game can be added to it
        self._place: Surroundings | None = None  # of the game that is being played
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
        if game.pgn is self.unfinished and self._place:
            return
        if self._text is None:
            raise InputError(f"{self.path}: a game cannot be added to a compressed or UTF-16 file; save it as UTF-8")
        self._place = Surroundings.at_end_of(self._text)

    def save(self, game: Game) -> None:
        if self._read() not in (self._content, b""):
            raise InputError(f"{self.path}: another program has changed the file")
        text = (self._place or Surroundings("")).around(game.text())
        content = text.encode(self._encoding or "utf-8", "surrogateescape")
        write_atomically(self.path, content)
        self._content = content

    def _read(self) -> bytes:
        return self.path.read_bytes() if self.path.exists() else b""

    def _read_last_game(self) -> None:
        guesses: list[str] = []
        with open_input(self.path) as stream:
            lines = list(decode_lines(stream, self.path, self._encoding, guesses.append))
        last = self._last_game(lines)
        is_plain = b"\0" not in self._content and len(self._content.splitlines()) == len(lines)
        if is_plain and guesses and self._fits(guesses[0], last):
            self._encoding = guesses[0]  # even if the guess is wrong, the notes then go back as the bytes they were
        self._text = self._content.decode(self._encoding or "utf-8", "surrogateescape") if is_plain else None
        if last.game.headers["Result"] != "*" or by_the_rules(last.game.end().board()):
            return
        self.unfinished = last.game
        if VERSION_TAG not in last.game.headers or not (is_plain or last.number == 1):
            return
        if lifted := lift_last_game(self._text or "\n".join([*lines, ""]), lines):
            game, self._place = lifted
            self.unfinished = self._last_game(game.split("\n")).game  # now without the comments around it

    def _fits(self, code_page: str, last: GoodGame) -> bool:
        """Whether the file can be written again in this code page without any change."""
        try:
            str(last.game).encode(code_page)
            return self._content.decode(code_page).encode(code_page) == self._content
        except UnicodeError:
            return False

    def _last_game(self, lines: list[str]) -> GoodGame:
        [last] = deque(parse_games(lines, self.path), maxlen=1)
        if isinstance(last, BrokenGame):
            raise InputError(str(last))
        return last


def folder() -> Path:
    """Where games go when no file is named."""
    return platformdirs.user_data_path("lancehead", appauthor=False) / "games"
