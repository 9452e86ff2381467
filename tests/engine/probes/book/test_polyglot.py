import io
import struct

import pytest

from lancehead.engine.probes.book.polyglot import BookFile

E2E4 = 0o1434


class HugeBook:
    """Stands for a 16 TiB book with evenly spaced keys, and counts the reads."""

    reads = 0

    def seek(self, offset, whence=0):
        self.offset = 2**44 if whence else offset
        return self.offset

    def read(self, size):
        self.reads += 1
        return struct.pack(">QHHI", self.offset << 20, E2E4, 7, 0)


def test_a_huge_book_is_checked_and_searched_in_few_reads():
    stream = HugeBook()
    file = BookFile(stream)
    assert file.fault() is None
    assert file.find(5 << 50) == [(5 << 50, E2E4, 7)]
    assert stream.reads < 200


def test_a_file_that_shrinks_during_a_look_up_raises():
    stream = io.BytesIO(bytes(1600))
    file = BookFile(stream)
    stream.truncate(20)
    with pytest.raises(EOFError):
        file.find(1)
