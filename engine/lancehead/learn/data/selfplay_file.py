"""The output of self-play, which is also all the state that resuming needs.

Games are appended in order, each closed by a comment. Whatever a kill leaves after the last such comment is cut off
on resuming, and that game is played again.
"""

import json
import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from lancehead.errors import InputError
from lancehead.files.journal import append_and_sync, open_journal
from lancehead.learn.data.samples import HEADER
from lancehead.learn.data.selfplay_game import LabelledGame

_SETTINGS_MARK = b"# selfplay 1 "  # with the version of these comments
_END_MARK = b"# end of game "
_MAX_GAME_BYTES = 1 << 19
_COMPRESSED = (".gz", ".bz2", ".xz", ".zst", ".zip")


class SelfPlayFile:
    def __init__(self, path: Path, stream: BinaryIO, settings: Mapping[str, object]) -> None:
        self.games = self.positions = 0
        self._path, self._stream = path, stream
        self._settings = json.loads(json.dumps(settings))  # as they will be read back
        self._head = f"{HEADER}\n".encode() + _SETTINGS_MARK + f"{json.dumps(settings)}\n".encode()

    def append(self, game: LabelledGame) -> None:
        """The game must be the next in order."""
        remark = f", left out: {game.failure}" if game.failure else ""
        text = "\n".join([*game.lines, f"{_END_MARK.decode()}{game.number + 1}{remark}\n"])
        append_and_sync(self._stream, (b"" if self.games else self._head) + text.encode())
        self.games, self.positions = self.games + 1, self.positions + len(game.lines)

    def recover(self) -> None:
        """Count the whole games, and cut off the beginning of another."""
        with self._path.open("rb") as reader:
            head = reader.readline(_MAX_GAME_BYTES), reader.readline(_MAX_GAME_BYTES)
            if not self._head.startswith(b"".join(head).rstrip(b"\0")):  # a power cut may pad a file with zeros
                self._check_settings(head[1])
            whole_bytes = self._count_games(reader)
        if self._stream.seek(0, os.SEEK_END) - whole_bytes > _MAX_GAME_BYTES:
            raise self._refusal("other data has been added to it")
        self._stream.truncate(whole_bytes)

    def _check_settings(self, line: bytes) -> None:
        try:
            found = dict(json.loads(line.removeprefix(_SETTINGS_MARK)))
        except (ValueError, TypeError):
            found = {}
        if not line.startswith(_SETTINGS_MARK) or not found:
            raise self._refusal("it was not written by this version of lancehead learn selfplay")
        if changed := [name for name, value in self._settings.items() if found.get(name) != value]:
            raise self._refusal(f"it was played with other settings ({', '.join(changed)})")

    def _count_games(self, reader: BinaryIO) -> int:
        """Returns where the last whole game ends."""
        whole_bytes = positions = 0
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
def open_output(path: Path, settings: Mapping[str, object], resume: bool) -> Iterator[SelfPlayFile]:
    if path.suffix.lower() in _COMPRESSED:
        raise InputError(f"{path}: self-play writes plain text, so that it can resume; compress the file afterwards")
    with open_journal(path, resume) as stream:
        output = SelfPlayFile(path, stream, settings)
        if resume:
            output.recover()
        yield output
