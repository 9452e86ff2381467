import errno
import os
import subprocess
import sys

import pytest

from lancehead.errors import InputError
from lancehead.files.atomic import check_writable, replacing, write_atomically
from lancehead.files.journal import append_and_sync, open_journal

KILLED_AT_WORK = """
import os
from pathlib import Path
from lancehead.files.atomic import replacing
from lancehead.files.journal import append_and_sync, open_journal

with replacing(Path("book")) as draft, open_journal(Path("journal"), False) as journal:
    draft.write(bytes(100_000))
    append_and_sync(journal, b"kept")
    os._exit(9)
"""


def test_a_failed_write_keeps_the_old_file(tmp_path):
    write_atomically(path := tmp_path / "file", "old")
    with pytest.raises(KeyboardInterrupt), replacing(path) as stream:
        stream.write(b"new")
        raise KeyboardInterrupt
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such modes")
@pytest.mark.parametrize("has_nameless_files", [True, False])
def test_a_replaced_file_keeps_its_mode(tmp_path, monkeypatch, has_nameless_files):
    if not has_nameless_files:
        monkeypatch.setattr(os, "O_TMPFILE", 0, raising=False)
    (path := tmp_path / "file").touch(0o600)
    write_atomically(path, "new")
    assert (path.read_text(), path.stat().st_mode & 0o777) == ("new", 0o600)


def test_an_append_that_fails_is_taken_back(tmp_path, monkeypatch):
    def fail(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    with open_journal(path := tmp_path / "journal", False) as stream:
        append_and_sync(stream, b"whole")
        monkeypatch.setattr(os, "fsync", fail)
        with pytest.raises(OSError, match="No space"):
            append_and_sync(stream, b" torn")
    assert path.read_text() == "whole"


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


def test_a_kill_leaves_only_the_finished_work(tmp_path):
    assert subprocess.run([sys.executable, "-c", KILLED_AT_WORK], cwd=tmp_path).returncode == 9
    assert {file.name: file.read_text() for file in tmp_path.iterdir()} == {"journal": "kept"}


def test_a_file_system_without_nameless_files(tmp_path, monkeypatch):
    monkeypatch.setattr(os, "O_TMPFILE", 0, raising=False)  # opening the folder itself then fails
    with replacing(tmp_path / "file") as stream:
        stream.write(b"new")
        assert list(tmp_path.iterdir()) == []
    assert {file.name: file.read_text() for file in tmp_path.iterdir()} == {"file": "new"}


def test_a_journal_has_one_writer_at_a_time(tmp_path):
    with open_journal(path := tmp_path / "journal", False) as stream:
        append_and_sync(stream, b"first")
        with pytest.raises(InputError, match="another run"), open_journal(path, True):
            pass
    with open_journal(path, True) as stream:
        append_and_sync(stream, b" second")
    assert path.read_text() == "first second"


def test_an_error_from_other_work_keeps_its_words(tmp_path):
    with pytest.raises(OSError, match=r"^no library$"), replacing(tmp_path / "file"):
        raise OSError("no library")
