"""The file of packed positions: two lines of text padded to `HEADER_SIZE`, then records in the order of their games."""

import json
import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

import numpy as np
from numpy.typing import NDArray

from lancehead.compiled.learning.records import Record
from lancehead.errors import InputError
from lancehead.files.journal import append_and_sync, holds_only_start_of, open_journal
from lancehead.files.resuming import check_settings

FORMAT, VERSION = b"lancehead-records", 1
HEADER_SIZE = 512
RECORD = np.dtype(Record)
OPAQUE = np.dtype((np.void, RECORD.itemsize))  # NumPy moves these far quicker than records with fields
_MOST_LOST = 1 << 20  # records that a power cut may have left as zeros

Records = NDArray[np.void]


def parse_header(path: Path, header: bytes) -> dict[str, object]:
    """The settings that the games were played with."""
    first, _, second = header.partition(b"\n")
    if not first.startswith(FORMAT):
        raise InputError(f"{path} was not written by lancehead learn generate")
    if first != b"%s %d" % (FORMAT, VERSION):
        raise InputError(f"{path}: this release reads records of version {VERSION} only")
    try:
        return dict(json.loads(second))
    except (ValueError, TypeError):
        raise InputError(f"{path}: its header is damaged") from None


class RecordWriter:
    """Appends the games in batches, each of which depends only on the settings and its number."""

    def __init__(self, path: Path, stream: BinaryIO, settings: Mapping[str, object]) -> None:
        self.positions = self.games = 0
        self._path, self._stream, self._settings = path, stream, settings
        self._header = (b"%s %d\n%s" % (FORMAT, VERSION, json.dumps(settings).encode())).ljust(HEADER_SIZE - 1) + b"\n"

    def append(self, records: Records) -> None:
        if len(records):
            append_and_sync(self._stream, (b"" if self.positions else self._header) + records.tobytes())
            self.positions, self.games = self.positions + len(records), int(records["game"][-1]) + 1

    def recover(self) -> None:
        """Count the whole records, and cut off the beginning of another."""
        size = self._stream.seek(0, os.SEEK_END)
        if not holds_only_start_of(self._stream, 0, self._header):
            self._stream.seek(0)
            found = parse_header(self._path, self._stream.read(HEADER_SIZE))
            check_settings(self._path, self._settings, found, self._unrecorded(found))
        self.positions = max(size - HEADER_SIZE, 0) // RECORD.itemsize
        tail = self._tail()
        self._keep(self.positions - len(tail) + int(np.cumprod(tail["occupied"] != 0).sum()))

    def drop_games_from(self, game: int) -> None:
        self._keep(self.positions - int((self._tail()["game"] >= game).sum()))

    def _unrecorded(self, found: Mapping[str, object]) -> list[str]:
        """Release 0.1.0 recorded neither the weights nor the teacher, and only a part of a network."""
        contents = ["weights", "teacher", *found.keys() & {"network"}]
        return [] if "weights" in found else [name for name in contents if name in self._settings]

    def _tail(self) -> Records:
        count = min(self.positions, _MOST_LOST)
        self._stream.seek(HEADER_SIZE + (self.positions - count) * RECORD.itemsize)
        return np.fromfile(self._stream, RECORD, count)

    def _keep(self, positions: int) -> None:
        self._stream.truncate(HEADER_SIZE + positions * RECORD.itemsize if positions else 0)
        self.positions = positions
        self.games = int(self._tail()["game"][-1]) + 1 if positions else 0


@contextmanager
def open_writer(path: Path, settings: Mapping[str, object], resume: bool) -> Iterator[RecordWriter]:
    with open_journal(path, resume) as stream:
        writer = RecordWriter(path, stream, settings)
        writer.recover()
        yield writer
