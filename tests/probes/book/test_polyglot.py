import io
import struct

import pytest

from lancehead.probes.book.polyglot import BookFile, write_book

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


def test_weights_shrink_together_and_never_to_zero():
    stream = io.BytesIO()
    write_book(stream, {(9, 1): 1, (9, 2): 500_000, (9, 3): 1_000_000, (4, 1): 30})
    entries = list(struct.iter_unpack(">QHHI", stream.getvalue()))
    assert entries == [(4, 1, 30, 0), (9, 3, 65535, 0), (9, 2, 32767, 0), (9, 1, 1, 0)]
