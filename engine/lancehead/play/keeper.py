"""Saves the game as it goes. A file that fails neither ends the game nor loses it."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from lancehead.errors import InputError, describe
from lancehead.play.game import Game
from lancehead.play.game_file import GameFile


class Keeper:
    """`on_trouble` hears that a save has failed, and where the game has gone instead."""

    def __init__(self, game: Game, file: GameFile, on_trouble: Callable[[str], object]) -> None:
        self._game, self._file, self._tell = game, file, on_trouble
        self._saved_text = game.text() if game.pgn is file.unfinished else None
        self._first_text = game.text()

    @property
    def path(self) -> Path:
        return self._file.path

    @property
    def is_saved(self) -> bool:
        """Whether the file holds the game as it now stands."""
        return self._saved_text == self._game.text()

    @property
    def has_begun(self) -> bool:
        """Whether there is anything to keep."""
        return self._saved_text is not None or self._game.text() != self._first_text

    def save(self) -> None:
        try:
            self._save_in(self._file)
        except (InputError, OSError) as error:
            self._tell(f"Not saved: {describe(error)}")
            with suppress(OSError):
                self._save_in(GameFile.fresh())
                self._tell(f"The game is now kept in {self.path}")

    def _save_in(self, file: GameFile) -> None:
        file.save(self._game)
        self._file, self._saved_text = file, self._game.text()
