"""Saves the game as it goes. A file that fails neither ends the game nor loses it."""

import os
import shlex
from contextlib import suppress

from lancehead.errors import InputError, describe
from lancehead.ui.terminal.console import Console
from lancehead.ui.terminal.game import Game
from lancehead.ui.terminal.game_file import GameFile, folder


class Keeper:
    def __init__(self, game: Game, file: GameFile, console: Console) -> None:
        self._game, self._file, self._console = game, file, console
        self._saved_text = game.text() if game.pgn is file.unfinished else None
        self._first_text = game.text()

    def save(self) -> None:
        try:
            self._save_in(self._file)
        except (InputError, OSError) as error:
            self._console.say(f"Not saved: {describe(error)}", "yellow", wrap=False)
            with suppress(OSError):
                self._save_in(GameFile.fresh())
                self._console.say(f"The game is now kept in {self._file.path}", "yellow", wrap=False)

    def take_leave(self) -> None:
        """Say where the game is."""
        text = self._game.text()
        if str(self._file.path) == os.devnull or (self._saved_text is None and text == self._first_text):
            return
        if text != self._saved_text:  # a save has failed, or was interrupted
            self.save()
        path = self._file.path
        if text != self._saved_text:
            self._console.say(f"\nThe game could not be saved, so here it is:\n\n{text}", wrap=False)
            return
        name = f'"{path}"' if os.name == "nt" else shlex.quote(str(path))
        if self._game.ending:
            advice = f"To review it: lancehead analyse {name} --html review.html"
        else:
            advice = f"To go on: lancehead play {'--resume' if path.parent == folder() else f'--pgn {name}'}"
        self._console.say(f"The game is saved in {path}\n{advice}", wrap=False)

    def _save_in(self, file: GameFile) -> None:
        file.save(self._game)
        self._file, self._saved_text = file, self._game.text()
