"""The output of self-play, which is also all the state that resuming needs.

Games are appended in order, each closed by a comment. What follows the last such comment may be a torn game or the
user's own lines, and these look alike. So it is cut off only if the game, played again, begins with those very bytes.
"""

import json
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from lancehead.errors import InputError
from lancehead.files.journal import append_and_sync, holds_only_start_of, open_journal
from lancehead.files.progress import announce
from lancehead.files.resuming import RunSettings
from lancehead.learn.data.samples import HEADER
from lancehead.learn.data.selfplay_game import LabelledGame

VERSION = 2  # of these comments
_SETTINGS = re.compile(rb"# selfplay ([0-9]{1,9}) (\{.*\})")
_END_MARK = b"# end of game "
_MAX_GAME_BYTES = 1 << 19
_COMPRESSED = (".gz", ".bz2", ".xz", ".zst", ".zip")


class SelfPlayFile:
    def __init__(self, path: Path, stream: BinaryIO, settings: RunSettings) -> None:
        self.games = self.positions = 0
        self._path, self._stream, self._settings = path, stream, settings
        self._head = f"{HEADER}\n# selfplay {VERSION} {json.dumps(settings.recorded())}\n".encode()
        self._rest_at: int | None = None  # where something follows the whole games

    def append(self, game: LabelledGame) -> None:
        """The game must be the next in order."""
        remark = f", left out: {game.failure}" if game.failure else ""
        data = "\n".join([*game.lines, f"{_END_MARK.decode()}{game.number + 1}{remark}\n"]).encode()
        if self._rest_at is not None:
            self._settle_rest(self._rest_at, data)
            self._rest_at = None
        append_and_sync(self._stream, (b"" if self._stream.seek(0, os.SEEK_END) else self._head) + data)
        self.games, self.positions = self.games + 1, self.positions + len(game.lines)

    def recover(self) -> None:
        """Check the settings, and count the whole games."""
        if holds_only_start_of(self._stream, 0, self._head):
            self._stream.truncate(0)
            return
        with self._path.open("rb") as reader:
            reader.readline(_MAX_GAME_BYTES)
            self._check_settings(reader.readline(_MAX_GAME_BYTES))
            whole_bytes = self._count_games(reader)
        if self._stream.seek(0, os.SEEK_END) - whole_bytes > _MAX_GAME_BYTES:
            raise self._refusal("other data has been added to it")
        if holds_only_start_of(self._stream, whole_bytes, b""):
            self._stream.truncate(whole_bytes)
        else:
            self._rest_at = whole_bytes

    def _check_settings(self, line: bytes) -> None:
        try:
            version, found = (int(mark[1]), json.loads(mark[2])) if (mark := _SETTINGS.match(line)) else (0, {})
        except ValueError:
            version = 0
        if not 1 <= version <= VERSION:
            raise self._refusal("it was not written by this version of lancehead learn selfplay")
        self._settings.check(self._path, found, has_contents=version > 1)

    def _settle_rest(self, start: int, game: bytes) -> None:
        """All but the start of this game stays. A last line without its end may be torn, so it becomes a comment."""
        if holds_only_start_of(self._stream, start, game):
            self._stream.truncate(start)
            return
        self._stream.seek(start)
        lines, end, unended = self._stream.read().rpartition(b"\n")
        self._stream.truncate(start + len(lines + end))
        if text := unended.rstrip(b"\0"):
            append_and_sync(self._stream, b"# unfinished line: %s\n" % text)
        note = ", the unfinished last one as a comment" if text else ""
        announce(f"{self._path}: the lines after game {self.games} may be your own, so they stay{note}")

    def _count_games(self, reader: BinaryIO) -> int:
        """Returns where the last whole game ends, or else the head."""
        whole_bytes, positions = reader.tell(), 0
        for line in reader:
            if line.startswith(_END_MARK) and line.endswith(b"\n"):
                if line.removeprefix(_END_MARK).partition(b",")[0].strip() != b"%d" % (self.games + 1):
                    raise self._refusal(f"game {self.games + 1} is not in its place")
                self.games, self.positions, whole_bytes = self.games + 1, positions, reader.tell()
            elif b"|" in line and not line.startswith(b"#"):
                positions += 1
        return whole_bytes

    def _refusal(self, cause: str) -> InputError:
        return InputError(f"cannot resume {self._path}: {cause}")


@contextmanager
def open_output(path: Path, settings: RunSettings, resume: bool) -> Iterator[SelfPlayFile]:
    if path.suffix.lower() in _COMPRESSED:
        raise InputError(f"{path}: self-play writes plain text, so that it can resume; compress the file afterwards")
    with open_journal(path, resume) as stream:
        output = SelfPlayFile(path, stream, settings)
        if resume:
            output.recover()
        yield output
