import gzip
import os
import subprocess
import sys

import pytest

from lancehead.errors import InputError
from lancehead.files.inputs import check_not_an_input, open_input

COPY_INPUT = """
import sys
from lancehead.files.inputs import STANDARD_INPUT, open_input

with open_input(STANDARD_INPUT) as stream:
    sys.stdout.buffer.write(stream.peek()[:8] + stream.read())
"""


def test_standard_input_can_be_peeked_at_and_read_whole():
    content = b"0123456789" * 20_000
    done = subprocess.run([sys.executable, "-c", COPY_INPUT], input=gzip.compress(content), capture_output=True)
    assert done.stdout == content[:8] + content


def test_a_fault_of_the_caller_is_not_blamed_on_the_input(tmp_path):
    (path := tmp_path / "file").write_text("text")
    with pytest.raises(OSError, match="disk full"), open_input(path):
        raise OSError("disk full")


def test_an_output_may_not_be_an_input_under_another_name(tmp_path):
    source, link, other = (tmp_path / name for name in ("source", "link", "other"))
    source.write_text("same")
    other.write_text("same")
    os.link(source, link)
    check_not_an_input(other, [None, source])
    check_not_an_input(tmp_path / "new", [source])
    with pytest.raises(InputError, match="link: this file is also an input"):
        check_not_an_input(link, [other, source])
