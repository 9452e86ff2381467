import shutil
import subprocess
import sys
from pathlib import Path

import chess
import pytest

from lancehead.compiled.tablebase.probe import UNKNOWN, probe_mate
from lancehead.engine.probes.tablebases import TablebaseSet, builtin
from lancehead.engine.probes.tablebases.catalogue import TABLES
from lancehead.engine.probes.tablebases.generator import generate
from lancehead.native.bridge import to_position
from peers import lacking

pytestmark = pytest.mark.usefixtures("compiled")
SOURCE = Path(__file__).parents[4] / "tablebases"
GAVIOTA = Path("/usr/share/gaviotatb/gtb4")


def probe(tables, fen):
    return probe_mate(tables.compiled, to_position(chess.Board(fen)))


def test_the_files_are_what_the_generator_makes():
    quick = [table for table in TABLES if table.piece_count == 3 or table.name == "KQvKR"]
    stored = {table: builtin.unpack(table, (SOURCE / builtin.file_name(table)).read_bytes()) for table in quick}
    assert dict(generate(quick)) == stored


def test_a_sample_agrees_with_syzygy_and_gaviota(test_data):
    if not GAVIOTA.exists():
        lacking("gaviotatb is not installed")
    command = [sys.executable, SOURCE / "verify.py", test_data / "syzygy", GAVIOTA, "--every", "151"]
    ran = subprocess.run(command, capture_output=True, text=True, check=False)
    assert ran.stdout.count("positions agree") == 3, ran.stdout + ran.stderr


@pytest.mark.parametrize(
    ("fen", "value"),
    [
        ("R6k/8/6K1/8/8/8/8/8 b", -1),
        ("7k/8/6K1/8/8/8/8/R7 w", 2),
        ("8/8/8/8/8/1k6/5p2/1K6 b", 2),
        ("7k/5Q2/6K1/8/8/8/8/8 b", 0),
        ("7k/8/6K1/8/8/8/8/B7 b", 0),
        ("7k/8/6K1/8/8/8/8/8 w", 0),
        ("7k/8/6K1/8/8/8/8/1RR5 w", UNKNOWN),
    ],
)
def test_the_encoding(fen, value):
    assert probe(TablebaseSet(), fen) == value


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda content: b"", "it is empty"),
        (lambda content: content[:9000], "truncated or damaged"),
        (lambda content: content[:12] + bytes(4) + content[16:], "truncated or damaged"),
        (lambda content: content[:8] + b"\x02" + content[9:], "version 2"),
        (lambda content: content[1:], "not one of Lancehead's"),
        (lambda content: (SOURCE / "KQvK.dtm").read_bytes(), "another ending"),
    ],
)
def test_a_bad_file_is_reported_and_the_others_are_used(tmp_path, spoil, cause):
    for path in SOURCE.glob("*.dtm"):
        shutil.copyfile(path, tmp_path / path.name)
    (tmp_path / "KRvK.dtm").write_bytes(spoil((SOURCE / "KRvK.dtm").read_bytes()))
    tables = TablebaseSet(tmp_path)
    [message] = tables.take_messages()
    assert "KRvK.dtm" in message
    assert cause in message
    assert probe(tables, "7k/8/6K1/8/8/8/8/R7 w") == UNKNOWN
    assert probe(tables, "7k/8/6K1/8/8/8/8/1Q6 w") == 2
