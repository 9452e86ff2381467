"""The PGN file of a match or tournament, which is also all the state that resuming needs.

A game is appended and synced as it ends. A kill can leave at most the beginning of one game at the end of the file;
resuming cuts that off and plays the game again.
"""

import hashlib
import os
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from lancehead.errors import InputError
from lancehead.files.journal import append_and_sync, open_journal
from lancehead.files.progress import reading_bar
from lancehead.files.resuming import RunSettings
from lancehead.formats.pgn.games import BrokenGame, read_games
from lancehead.formats.pgn.torn import is_torn_game
from lancehead.lab.games.game import GameRecord
from lancehead.lab.match.notation import SETTINGS_TAG, first_line, format_game, parse_outcome, round_name
from lancehead.lab.match.tally import Outcome

_FIRST_VERSION, VERSION = "v1", "v2"
_MAX_GAME_BYTES = 1 << 20
# Engines' text can hold a result too, but never after a brace or at the end of a line.
_GAME_END = re.compile(rb"\}\s+(?:1-0|0-1|1/2-1/2)|\s(?:1-0|0-1|1/2-1/2)(?=[\r\n])")


class Archive:
    def __init__(self, path: Path, stream: BinaryIO, settings: RunSettings, event: str) -> None:
        self._path = path
        self._stream = stream
        self._event = event
        self._settings = RunSettings(*map(_digests, settings))

    def append(self, record: GameRecord, outcome: Outcome) -> None:
        settings = " ".join([VERSION, *(f"{name}={digest}" for name, digest in self._settings.recorded().items())])
        append_and_sync(self._stream, format_game(record, outcome, self._event, settings).encode())

    def recover(self) -> list[Outcome]:
        """The finished games, in the order in which they ended."""
        self._cut_unfinished_game()
        if not self._stream.seek(0, os.SEEK_END):
            return []
        outcomes: dict[int, Outcome] = {}
        checked: set[str] = set()
        with reading_bar(self._path) as bar:
            for entry in read_games(self._path, bar.update, "utf-8"):
                if isinstance(entry, BrokenGame):
                    raise InputError(f"cannot resume {entry}")
                tag = entry.game.headers.get(SETTINGS_TAG, "")
                try:
                    version, stored = _parse_settings(tag)
                    outcome = parse_outcome(entry.game.headers)
                    if outcomes.setdefault(outcome.number, outcome) is not outcome:
                        raise InputError(f"round {round_name(outcome.number)} is there twice")
                except InputError as error:
                    raise InputError(f"cannot resume {self._path}, game {entry.number}: {error}") from None
                if tag not in checked:
                    self._settings.check(self._path, stored, has_contents=version != _FIRST_VERSION)
                    checked.add(tag)
        tail = self._tail().replace(b"\r", b"")
        append_and_sync(self._stream, b"\n" * (2 - tail[-2:].count(b"\n")))  # the blank line may have been cut short
        return list(outcomes.values())

    def _cut_unfinished_game(self) -> None:
        """Only the beginning of one of our own games is ever removed, and only from a file that is ours."""
        tail, beginning = self._tail(), first_line(self._event).encode()
        rest = tail[max((end.end() for end in _GAME_END.finditer(tail)), default=0) :].lstrip()
        kept = self._stream.seek(0, os.SEEK_END) - len(rest)
        if rest and (not kept or beginning in tail) and is_torn_game(rest, beginning):
            self._stream.truncate(kept)

    def _tail(self) -> bytes:
        self._stream.seek(max(0, self._stream.seek(0, os.SEEK_END) - _MAX_GAME_BYTES))
        return self._stream.read()


@contextmanager
def open_archive(path: Path, settings: RunSettings, resume: bool, event: str = "match") -> Iterator[Archive]:
    with open_journal(path, resume) as stream:
        yield Archive(path, stream, settings, event)


def _digests(settings: Mapping[str, object]) -> dict[str, str]:
    """One for each setting, so that a refusal can name the one that differs."""
    return {name: hashlib.sha256(ascii(value).encode()).hexdigest()[:6] for name, value in settings.items()}


def _parse_settings(tag: str) -> tuple[str, dict[str, str]]:
    """Returns the format's version and the digests."""
    if not tag.strip():
        raise InputError("it was not played by lancehead match or tournament")
    version, *fields = tag.split()
    if version not in (_FIRST_VERSION, VERSION):
        raise InputError(f"another version of Lancehead wrote it (format {version[:20]}, not {VERSION})")
    return version, {name: digest for name, _, digest in (field.partition("=") for field in fields)}
