"""Assertions and index checks, which stop the checked build and leave no trace in the normal one."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

import small_builds

PROGRAM = """\
import sys
from lancehead.compiled.jit import entry
from lancehead.compiled.memory import U8, table
from small_builds import build, object_code

DIGITS = table(U8, lambda: range(10))

@entry
def digit(index: int) -> int:
    assert index != 7, "unlucky"
    return DIGITS[index]

build(digit)
print(object_code(digit).hex())
for index in sys.argv[1:]:
    print(digit(int(index)), flush=True)
"""


def run(folder, *indexes, checked, program=PROGRAM):
    (folder / "program.py").write_text(program)
    search_path = os.pathsep.join([str(Path(small_builds.__file__).parent), *sys.path])
    environment = os.environ | {"NUMBA_BOUNDSCHECK": str(int(checked)), "PYTHONPATH": search_path}
    command = [sys.executable, "program.py", *map(str, indexes)]
    return subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True, check=False)


@pytest.mark.parametrize(
    ("index", "message"),
    [
        (7, "program.py:10: failed: assert index != 7, 'unlucky'"),
        (10, "digit used an index outside an array of 10"),
        (-1, "digit used an index outside an array of 10"),
    ],
)
def test_the_checked_build_stops_and_says_where(tmp_path, index, message):
    ran = run(tmp_path, 9, index, 0, checked=True)
    assert ran.returncode != 0 and ran.stdout.split()[1:] == ["9"]
    assert message in ran.stderr


def test_an_assertion_changes_no_byte_of_the_normal_build(tmp_path):
    asserting = run(tmp_path, 7, checked=False).stdout
    assert asserting.split()[1:] == ["7"]
    assert asserting == run(tmp_path, 7, checked=False, program=PROGRAM.replace("assert", "#")).stdout
