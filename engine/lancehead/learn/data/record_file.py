"""A file of records: two lines of text padded to `HEADER_SIZE`, then records in the order of their games."""

import json
import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

import numpy as np

from lancehead.errors import InputError
from lancehead.files.journal import append_and_sync, holds_only_start_of, open_journal
from lancehead.files.resuming import check_settings
from lancehead.learn.data.layouts import PAGED, PLAIN, Layout, Records, Units

FORMAT = b"lancehead-records"
HEADER_SIZE = 512
_MOST_LOST = 1 << 25  # bytes that a power cut may have left as zeros


def parse_header(path: Path, header: bytes) -> tuple[Layout, dict[str, object]]:
    """Also the settings that the games were played with."""
    first, _, second = header.partition(b"\n")
    if not first.startswith(FORMAT):
        raise InputError(f"{path} was not written by lancehead learn generate")
    layouts = {b"%s %d" % (FORMAT, layout.version): layout for layout in (PLAIN, PAGED)}
    if first not in layouts:
        raise InputError(f"{path}: this release reads records of versions 1 and 2 only")
    try:
        return layouts[first], dict(json.loads(second))
    except (ValueError, TypeError):
        raise InputError(f"{path}: its header is damaged") from None


class RecordWriter:
    """Appends the games in batches, each of which depends only on the settings and its number."""

    def __init__(self, path: Path, stream: BinaryIO, layout: Layout, settings: Mapping[str, object]) -> None:
        self.positions = self.games = self._units = 0
        self._path, self._stream, self._layout, self._settings = path, stream, layout, settings
        header = b"%s %d\n%s" % (FORMAT, layout.version, json.dumps(settings).encode())
        self._header = header.ljust(HEADER_SIZE - 1) + b"\n"

    def append(self, records: Records) -> None:
        if len(records):
            units = self._layout.pack(records, self.positions)
            append_and_sync(self._stream, (b"" if self._units else self._header) + units.tobytes())
            self._end_with(units, self._units + len(units))

    def recover(self) -> None:
        """Count the whole units, and cut off the beginning of another."""
        size = self._stream.seek(0, os.SEEK_END)
        if not holds_only_start_of(self._stream, 0, self._header):
            self._stream.seek(0)
            self._header = self._stream.read(HEADER_SIZE).ljust(HEADER_SIZE)
            self._layout, found = parse_header(self._path, self._header)
            check_settings(self._path, self._settings, found, self._unrecorded(found))
        self._units = max(size - HEADER_SIZE, 0) // self._layout.unit.itemsize
        tail = self._tail()
        if FORMAT in tail.tobytes() + self._stream.read():  # its games would pass for a torn end
            raise InputError(f"cannot resume {self._path}: another file of records has been joined to it")
        is_written = (tail[self._layout.never_zero] != 0) & (tail["game"] == np.maximum.accumulate(tail["game"]))
        self._keep(self._units - len(tail) + int(np.cumprod(is_written).sum()))

    def take_back(self, first_game: int, replayed: Records) -> bool:
        """Remove the games from `first_game` on, but only if `replayed` begins with the very same records."""
        tail = self._tail()
        stored = tail[tail["game"] >= first_game]
        sound = self._layout.unpack(stored[:-1])  # a power cut may have left the end of the last as zeros
        if is_same := replayed.tobytes().startswith(sound.tobytes()):
            self._keep(self._units - len(stored))
        return is_same

    def _unrecorded(self, found: Mapping[str, object]) -> list[str]:
        """Release 0.1.0 recorded neither the weights nor the teacher, and only a part of a network."""
        contents = ["weights", "teacher", *found.keys() & {"network"}]
        return [] if "weights" in found else [name for name in contents if name in self._settings]

    def _tail(self) -> Units:
        unit = self._layout.unit
        count = min(self._units, _MOST_LOST // unit.itemsize)
        self._stream.seek(HEADER_SIZE + (self._units - count) * unit.itemsize)
        return np.fromfile(self._stream, unit, count)

    def _keep(self, units: int) -> None:
        self._stream.truncate(HEADER_SIZE + units * self._layout.unit.itemsize if units else 0)
        self.positions, self.games, self._units = 0, 0, units
        if units:
            self._end_with(self._tail(), units)

    def _end_with(self, tail: Units, units: int) -> None:
        self.positions, self.games = self._layout.records_through(tail[-1], units - 1), int(tail["game"][-1]) + 1
        self._units = units


@contextmanager
def open_writer(path: Path, layout: Layout, settings: Mapping[str, object], resume: bool) -> Iterator[RecordWriter]:
    with open_journal(path, resume) as stream:
        writer = RecordWriter(path, stream, layout, settings)
        writer.recover()
        yield writer
