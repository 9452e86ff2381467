"""Reads any line of a large text file by its number, after one quick pass that only counts the line ends."""

from bisect import bisect_left
from dataclasses import dataclass
from itertools import accumulate, islice
from pathlib import Path

_BLOCK = 1 << 16


@dataclass(frozen=True)
class LineIndex:
    path: Path
    ends_before: list[int]  # each block, and lastly the end of the file

    def __len__(self) -> int:
        return self.ends_before[-1] + 1

    def __getitem__(self, index: int) -> tuple[int, str]:
        """The line's number, from 1, and its text, stripped."""
        block = max(bisect_left(self.ends_before, index) - 1, 0)
        with self.path.open("rb") as stream:
            stream.seek(block * _BLOCK)
            line = next(islice(stream, index - self.ends_before[block], None), b"")
        return index + 1, line.decode("utf-8-sig", errors="replace").rstrip("\x1a").strip()


def index_lines(path: Path) -> LineIndex | None:
    """The index of an ordinary file, or None if it needs `read_lines`: it is compressed, UTF-16 or not in lines."""
    counts = []
    with path.open("rb") as stream:
        while block := stream.read(_BLOCK):
            counts.append(block.count(b"\n"))
            if b"\0" in block or (len(block) == _BLOCK and not counts[-1]):
                return None
    return LineIndex(path, [0, *accumulate(counts)])
