"""The file of annotated games. It grows a game at a time, and is all that a run needs to resume."""

import io
import re
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

import chess.pgn

from lancehead.errors import InputError
from lancehead.files.journal import append_and_sync
from lancehead.formats.pgn.games import BrokenGame, GoodGame
from lancehead.review.annotation import Findings, read_findings

_WHOLE_GAME = re.compile(rb"(?:\[[^\n]*\n)+\n(?:\{[^}]*+\}|[^{\n]++|\n(?!\n))*\n\n")


class MismatchError(InputError):
    """The file to resume was not made from these games."""


def entry(text: str) -> bytes:
    return f"{text}\n\n".encode(errors="replace")


class Journal:
    """Unless it resumes, what the file held goes when the first new game comes, and no sooner."""

    def __init__(self, stream: BinaryIO, path: Path, resume: bool) -> None:
        self._stream, self._path = stream, path
        stream.seek(0)
        self._earlier = stream.read() if resume else b""
        self._length = 0  # of the games that are whole

    def add(self, text: str) -> None:
        data = entry(text)
        self._stream.truncate(self._length)
        try:
            append_and_sync(self._stream, data)
        except BaseException:
            with suppress(OSError):
                self._stream.truncate(self._length)
            raise
        self._length += len(data)

    def holds(self, record: BrokenGame) -> bool:
        """Whether an earlier run has copied this game. Like `recall`, it must be asked in the input's order."""
        data = entry(record.text)
        if not self._earlier.startswith(data, self._length):
            self._end_of_earlier_run(data, record.number)
            return False
        self._length += len(data)
        return True

    def recall(self, record: GoodGame) -> Findings | None:
        """What an earlier run found in this game, if it finished it."""
        if not (whole := _WHOLE_GAME.match(self._earlier, self._length)):
            tags = record.game.accept(chess.pgn.StringExporter()).splitlines()[: len(chess.pgn.TAG_ROSTER)]
            self._end_of_earlier_run("\n".join(tags).encode(errors="replace"), record.number)
            return None
        game = chess.pgn.read_game(io.StringIO(whole[0].decode(errors="replace")))
        if not game or _identity(game) != _identity(record.game) or not (findings := read_findings(game)):
            raise self._mismatch(record.number)
        self._length = whole.end()
        return findings

    def _end_of_earlier_run(self, beginning: bytes, number: int) -> None:
        """A kill may have left part of a game, which is dropped. Anything else is not ours to drop."""
        rest = self._earlier[self._length :]
        if not (rest.startswith(beginning) or beginning.startswith(rest)) or rest.count(b'\n[Event "'):
            raise self._mismatch(number)
        self._earlier = b""

    def _mismatch(self, number: int) -> MismatchError:
        return MismatchError(f"{self._path}: cannot resume, as it is no review of the same games (see game {number})")


def _identity(game: chess.pgn.Game) -> object:
    return game.headers["White"], game.headers["Black"], game.headers.get("FEN"), list(game.mainline_moves())
