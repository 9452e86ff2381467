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

from lancehead.compiled.intrinsics import clamp
from lancehead.compiled.learning.records import UNSCORED, WIN, Record, pack
from lancehead.errors import InputError
from lancehead.files.inputs import STANDARD_INPUT, open_input
from lancehead.files.progress import announce, reading_bar
from lancehead.files.text import decode_lines
from lancehead.learn.data.record_file import FORMAT, HEADER_SIZE, OPAQUE, RECORD, Records, parse_header
from lancehead.learn.data.samples import Sample, read_samples

HELD_OUT_SHARE, MAX_HELD_OUT = 0.05, 1_000_000
_RUN = 1024  # records that are read together: a few games
_RUNS_IN_BUFFER = 4096


class Stretch(NamedTuple):
    """Consecutive records of an open file."""

    file: IO[bytes]
    offset: int
    length: int

    def part(self, start: int, stop: int) -> "Stretch":
        return self._replace(offset=self.offset + start * RECORD.itemsize, length=min(stop, self.length) - start)

    def read(self) -> Records:
        self.file.seek(self.offset)
        return np.frombuffer(self.file.read(self.length * RECORD.itemsize), RECORD)


class Corpus:
    def __init__(self, stretches: Iterable[Stretch]) -> None:
        self._stretches = [stretch for stretch in stretches if stretch.length]

    def __len__(self) -> int:
        return sum(stretch.length for stretch in self._stretches)

    def fingerprint(self) -> list[tuple[int, int]]:
        """Enough to notice other data, without reading it all."""
        return [(each.length, zlib.crc32(each.part(0, _RUN).read().tobytes())) for each in self._stretches]

    def split(self) -> tuple["Corpus", "Corpus"]:
        """Sets the last games aside. Positions of one game are too alike to be on both sides of a test."""
        share, kept, held_out = min(HELD_OUT_SHARE, MAX_HELD_OUT / len(self)), [], []
        for stretch in self._stretches:
            wanted = math.ceil(share * stretch.length)
            tail = stretch.part(start := max(stretch.length - wanted - MAX_HELD_OUT, 0), stretch.length)
            beginnings = np.flatnonzero(np.diff(tail.read()["game"])) + 1 + start
            cut = int(min(beginnings, key=lambda at: abs(stretch.length - wanted - at), default=stretch.length))
            kept.append(stretch.part(0, cut))
            held_out.append(stretch.part(cut, stretch.length))
        return Corpus(kept), Corpus(held_out)

    def first(self, most: int) -> Records:
        """In order, from the start of each file. The games are numbered anew, from 0."""
        share = min(most / len(self), 1)
        parts = [stretch.part(0, math.ceil(share * stretch.length)).read() for stretch in self._stretches]
        records = np.concatenate([part.view(OPAQUE) for part in parts]).view(RECORD)
        records["game"] = np.concatenate([np.diff(part["game"], prepend=-1) != 0 for part in parts]).cumsum() - 1
        return records

    def buffer_count(self) -> int:
        return math.ceil(sum(math.ceil(each.length / _RUN) for each in self._stretches) / _RUNS_IN_BUFFER)

    def buffer(self, number: int, seed: int, family: int = 1) -> Records:
        """Records, shuffled `family` at a time. Each pass of `buffer_count()` buffers brings every record once."""
        epoch, index = divmod(number, self.buffer_count())
        ends = np.cumsum([math.ceil(stretch.length / _RUN) for stretch in self._stretches])
        runs = np.array_split(np.random.default_rng([seed, epoch]).permutation(ends[-1]), self.buffer_count())[index]
        records, length = np.empty(len(runs) * _RUN, OPAQUE), 0
        for run in np.sort(runs).tolist():
            which = int(np.searchsorted(ends, run, side="right"))
            start = (run - (int(ends[which - 1]) if which else 0)) * _RUN
            part = self._stretches[which].part(start, start + _RUN).read()
            records[length : length + len(part)] = part.view(OPAQUE)
            length += len(part)
        families = records[: length - length % family].reshape(-1, family)
        families[:] = families[np.random.default_rng([seed, epoch, index]).permutation(len(families))]
        return records[:length].view(RECORD)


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
    corpus = Corpus([*stretches, Stretch(from_text, 0, from_text.tell() // RECORD.itemsize)])
    if not len(corpus):
        raise InputError(f"{', '.join(map(str, paths))}: there are no positions to learn from")
    return corpus


def _open_records(path: Path, stream: io.BufferedReader, files: ExitStack) -> Stretch:
    parse_header(path, header := stream.peek()[:HEADER_SIZE])
    file: IO[bytes] | None = None
    if path != STANDARD_INPUT and path.is_file():
        file = files.enter_context(path.open("rb"))
    if file is None or file.read(HEADER_SIZE) != header:  # a pipe, or compressed
        shutil.copyfileobj(stream, file := files.enter_context(tempfile.TemporaryFile()))  # noqa: SIM115
    return Stretch(file, HEADER_SIZE, max(file.seek(0, io.SEEK_END) - HEADER_SIZE, 0) // RECORD.itemsize)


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
