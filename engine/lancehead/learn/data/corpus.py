"""All the positions of a training run. They stay on disk, and come in a seeded order, one bufferful at a time."""

import io
import math
import shutil
import tempfile
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack
from itertools import count
from pathlib import Path
from typing import IO, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lancehead.compiled.intrinsics import clamp
from lancehead.compiled.learning.records import UNSCORED, WIN, Record, pack
from lancehead.errors import InputError
from lancehead.files.inputs import STANDARD_INPUT, open_input
from lancehead.files.progress import announce, passing_bar, reading_bar
from lancehead.files.text import decode_lines
from lancehead.learn.data.layouts import PLAIN, RECORD, Layout, Records, Units
from lancehead.learn.data.record_file import FORMAT, HEADER_SIZE, parse_header
from lancehead.learn.data.samples import Sample, read_samples

HELD_OUT_SHARE, MAX_HELD_OUT = 0.05, 1_000_000
_BUFFER = 1 << 22  # records
_FINGERPRINTED = 1024  # units
_CHECKED = 1 << 24  # bytes at a time


class Stretch(NamedTuple):
    """Consecutive units of an open file."""

    file: IO[bytes]
    offset: int  # of the file's first unit
    layout: Layout
    start: int
    stop: int

    @property
    def units(self) -> int:
        return self.stop - self.start

    @property
    def runs(self) -> int:
        return math.ceil(self.units / self.layout.run)

    def count_records(self) -> int:
        return self._records_before(self.stop) - self._records_before(self.start)

    def part(self, start: int, stop: int) -> "Stretch":
        return self._replace(start=self.start + start, stop=min(self.start + stop, self.stop))

    def read(self) -> Units:
        return np.frombuffer(self._read_bytes(self.start, self.stop), self.layout.unit)

    def read_runs(self, numbers: list[int]) -> Records:
        run = self.layout.run
        starts = (self.start + number * run for number in numbers)
        content = b"".join(self._read_bytes(start, min(start + run, self.stop)) for start in starts)
        return self.layout.unpack(np.frombuffer(content, self.layout.unit))

    def _read_bytes(self, start: int, stop: int) -> bytes:
        self.file.seek(self.offset + start * self.layout.unit.itemsize)
        return self.file.read((stop - start) * self.layout.unit.itemsize)

    def _records_before(self, index: int) -> int:
        if not index:
            return 0
        (last,) = self._replace(start=index - 1, stop=index).read()
        return self.layout.records_through(last, index - 1)


class Corpus:
    def __init__(self, stretches: Iterable[Stretch]) -> None:
        self._stretches = [stretch for stretch in stretches if stretch.units]
        self._lengths = [stretch.count_records() for stretch in self._stretches]

    def __len__(self) -> int:
        return sum(self._lengths)

    def fingerprint(self) -> list[tuple[int, int]]:
        """Each file's length and beginning, which is all that a checkpoint of version 1 can be held to."""
        beginnings = (stretch.part(0, _FINGERPRINTED).read().tobytes() for stretch in self._stretches)
        return list(zip(self._lengths, map(zlib.crc32, beginnings), strict=True))

    def checksum(self) -> int:
        """Of every byte."""
        checksum = 0
        with passing_bar(len(self), "position", "Checking the data") as bar:
            for stretch in self._stretches:
                for start in range(0, stretch.units, step := _CHECKED // stretch.layout.unit.itemsize):
                    checksum = zlib.crc32((part := stretch.part(start, start + step)).read().data, checksum)
                    bar.update(part.count_records())
        return checksum

    def split(self) -> tuple["Corpus", "Corpus"]:
        """Sets the last games aside. Positions of one game are too alike to be on both sides of a test."""
        share, kept, held_out = min(HELD_OUT_SHARE, MAX_HELD_OUT / len(self)), [], []
        for stretch, length in zip(self._stretches, self._lengths, strict=True):
            wanted, leeway = math.ceil(share * stretch.units), MAX_HELD_OUT * stretch.units // length
            tail = stretch.part(start := max(stretch.units - wanted - leeway, 0), stretch.units)
            beginnings = np.flatnonzero(np.diff(tail.read()["game"])) + 1 + start
            cut = int(min(beginnings, key=lambda at: abs(stretch.units - wanted - at), default=stretch.units))
            kept.append(stretch.part(0, cut))
            held_out.append(stretch.part(cut, stretch.units))
        return Corpus(kept), Corpus(held_out)

    def first(self, most: int) -> Records:
        """In order, from the start of each file. The games are numbered anew, from 0."""
        share = min(most / len(self), 1)
        parts = [each.layout.unpack(each.part(0, math.ceil(share * each.units)).read()) for each in self._stretches]
        records = _joined(parts)
        records["game"] = np.concatenate([np.diff(part["game"], prepend=-1) != 0 for part in parts]).cumsum() - 1
        return records

    def buffer_count(self) -> int:
        return math.ceil(len(self) / _BUFFER)

    def buffer(self, number: int, seed: int, family: int = 1) -> Records:
        """Records, shuffled `family` at a time. Each pass of `buffer_count()` buffers brings every record once."""
        epoch, index = divmod(number, self.buffer_count())
        firsts = np.cumsum([0, *(stretch.runs for stretch in self._stretches)])
        runs = _dealt(int(firsts[-1]), self.buffer_count(), index, np.random.default_rng([seed, epoch]))
        by_stretch = zip(self._stretches, firsts, np.split(runs, np.searchsorted(runs, firsts[1:-1])), strict=False)
        records = _joined([stretch.read_runs((own - first).tolist()) for stretch, first, own in by_stretch])
        families = records[: len(records) - len(records) % family].view((np.void, family * RECORD.itemsize))
        families[:] = families[np.random.default_rng([seed, epoch, index]).permutation(len(families))]
        return records


def _dealt(cards: int, players: int, player: int, random: np.random.Generator) -> NDArray[np.int64]:
    """One player's hand, in order. Each round is dealt from a random player on, so no whole deck need be shuffled."""
    rounds = np.arange(0, cards, players)
    hand = rounds + (random.integers(players, size=len(rounds)) + player) % players
    return hand[hand < cards]


def _joined(parts: list[Records]) -> Records:
    return np.concatenate([part.view(np.uint8) for part in parts]).view(RECORD)  # far quicker than field by field


def open_corpus(paths: Sequence[Path], encoding: str | None, files: ExitStack) -> Corpus:
    """Plain files of records are used where they lie. Anything else is read once, into a temporary file."""
    from_text, games, stretches = files.enter_context(tempfile.TemporaryFile()), count(), []  # noqa: SIM115
    with reading_bar(*paths) as bar:
        for path in paths:
            with open_input(path, bar.update) as stream:
                if stream.peek().startswith(FORMAT):
                    stretches.append(_open_records(path, stream, files))
                else:
                    samples = read_samples(decode_lines(stream, path, encoding), path, _report_skipped)
                    from_text.writelines(_packed(samples, games))
    corpus = Corpus([*stretches, Stretch(from_text, 0, PLAIN, 0, from_text.tell() // RECORD.itemsize)])
    if not len(corpus):
        raise InputError(f"{', '.join(map(str, paths))}: there are no positions to learn from")
    return corpus


def _open_records(path: Path, stream: io.BufferedReader, files: ExitStack) -> Stretch:
    layout, _ = parse_header(path, header := stream.peek()[:HEADER_SIZE])
    file: IO[bytes] | None = None
    if path != STANDARD_INPUT and path.is_file():
        file = files.enter_context(path.open("rb", buffering=0))
    if file is None or file.read(HEADER_SIZE) != header:  # a pipe, or compressed
        shutil.copyfileobj(stream, file := files.enter_context(tempfile.TemporaryFile()))  # noqa: SIM115
    units = max(file.seek(0, io.SEEK_END) - HEADER_SIZE, 0) // layout.unit.itemsize
    stretch = Stretch(file, HEADER_SIZE, layout, 0, units)
    if not units <= stretch.count_records() <= units * layout.unit.itemsize:
        raise InputError(f"{path}: its end is damaged; learn generate --resume mends that")
    return stretch


def _packed(samples: Iterable[Sample], games: Iterator[int]) -> Iterator[bytes]:
    record, game = Record(), 0
    for position, score, result, starts_game in samples:
        pack(position, record)
        record.game = game = next(games) if starts_game else game
        record.score = UNSCORED if score is None else clamp(round(score), UNSCORED + 1, -UNSCORED - 1)
        record.result = round(result * WIN)
        yield bytes(record)  # type: ignore[call-overload]


def _report_skipped(text: str) -> None:
    announce(f"skipped {text}")
