import bz2
import gzip
import lzma
import os

import pytest

from lancehead.errors import InputError
from lancehead.files.atomic import check_writable, replacing, write_atomically
from lancehead.files.text import MAX_LINE_LENGTH, read_lines

TEXT = "Réti\n\nlast"


@pytest.mark.parametrize(
    "content",
    [
        *(TEXT.encode(encoding) for encoding in ("utf-8", "utf-8-sig", "utf-16", "latin-1")),
        *(TEXT.replace("\n", end).encode() for end in ("\r\n", "\r")),
        *(packer.compress(TEXT.encode()) for packer in (gzip, bz2, lzma)),
    ],
    ids=["utf-8", "bom", "utf-16", "latin-1", "crlf", "cr", "gzip", "bzip2", "xz"],
)
def test_every_way_of_saving_reads_the_same(tmp_path, content):
    (path := tmp_path / "file").write_bytes(content)
    stretches = []
    assert list(read_lines(path, stretches.append)) == ["Réti", "", "last"]
    assert sum(stretches) == len(content)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"a\n\0\1", "line 2: this is not a text file"),
        (b"PK\x03\x04", "zip archive"),
        (lzma.compress(TEXT.encode())[:-20], "cannot be read"),
        (b"x" * (MAX_LINE_LENGTH + 1), "longer than"),
    ],
    ids=["binary", "zip", "truncated", "endless"],
)
def test_unreadable_files_are_named(tmp_path, content, cause):
    (path := tmp_path / "file").write_bytes(content)
    with pytest.raises(InputError, match=cause):
        list(read_lines(path))


def test_a_failed_write_keeps_the_old_file(tmp_path):
    write_atomically(path := tmp_path / "file", "old")
    with pytest.raises(KeyboardInterrupt), replacing(path) as stream:
        stream.write(b"new")
        raise KeyboardInterrupt
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


def test_a_write_error_names_the_target(tmp_path):
    with pytest.raises(FileNotFoundError) as caught:
        write_atomically(path := tmp_path / "missing" / "file", "")
    assert caught.value.filename == str(path)


def test_checking_for_room_to_write_leaves_nothing(tmp_path):
    check_writable(tmp_path / "file")
    assert list(tmp_path.iterdir()) == []


def test_a_denied_access_is_not_tried_again(tmp_path, monkeypatch):
    attempts = []

    def deny(path, *_):
        attempts.append(path)
        raise PermissionError

    with monkeypatch.context() as patch, pytest.raises(PermissionError):
        patch.setattr(os, "open", deny)
        check_writable(tmp_path / "file")
    assert len(attempts) == 1
