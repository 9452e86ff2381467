import gc
import os
import shutil
import subprocess
import sys
import threading
import weakref

import chess
import pytest

from endgames import all_table_names, opened, write_drawn_table
from lancehead.compiled.memory import Struct
from lancehead.compiled.tablebase.probe import Tablebases, probe_mate, probe_wdl
from lancehead.engine.probes.tablebases import TablebaseSet, mapping, syzygy
from lancehead.native import machine_code
from lancehead.native.bridge import to_position

pytestmark = pytest.mark.usefixtures("compiled")
QUEEN_ENDING = chess.Board("8/8/8/4k3/8/8/8/KQ6 w")


@pytest.fixture
def folder(test_data, tmp_path):
    for path in (test_data / "syzygy").glob("K?vK.rtb?"):
        shutil.copyfile(path, tmp_path / path.name)
    return tmp_path


def test_several_folders_with_spaces(test_data, tmp_path):
    for name, subfolder in (("KQvK.rtbw", "my wdl"), ("KQvK.rtbz", "mes échecs")):
        (tmp_path / subfolder).mkdir()
        shutil.copyfile(test_data / "syzygy" / name, tmp_path / subfolder / name)
    tables = opened(f'{tmp_path / "my wdl"}{os.pathsep} "{tmp_path / "mes échecs"}"{os.pathsep}')
    assert tables.compiled.largest == 3
    assert tables.best_root_moves(QUEEN_ENDING, QUEEN_ENDING.legal_moves).used_dtz


@pytest.mark.parametrize("nothing", ["", "<empty>", " "])
def test_an_empty_path_leaves_the_built_in_tables(folder, nothing):
    tables = opened(folder)
    assert tables.open(nothing) == []
    assert tables.compiled.largest == 0
    assert tables.best_root_moves(QUEEN_ENDING, QUEEN_ENDING.legal_moves) is None
    assert 0 < probe_mate(tables.compiled, to_position(QUEEN_ENDING)) <= 20


@pytest.mark.parametrize(("name", "cause"), [("gone", "cannot use"), ("KQvK.rtbw", "cannot use"), ("bare", "holds no")])
def test_a_bad_folder_is_named_and_the_others_are_used(folder, name, cause):
    (folder / "bare").mkdir()
    tables = TablebaseSet()
    [message] = tables.open(f"{folder / name}{os.pathsep}{folder}", patience=None)
    assert str(folder / name) in message
    assert cause in message
    assert tables.compiled.largest == 3


@pytest.mark.parametrize("suffix", [".rtbw", ".rtbz"])
@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda content, other: b"", "empty"),
        (lambda content, other: content[:3], "truncated"),
        (lambda content, other: content[:20], "truncated"),
        (lambda content, other: content[:-64], "truncated"),
        (lambda content, other: content + b"\r\n", "damaged"),
        (lambda content, other: b"<html>Not Found</html>", "not a Syzygy"),
        (lambda content, other: other, "does not hold the ending"),
    ],
)
def test_a_bad_file_gets_one_message(folder, suffix, spoil, cause):
    path = folder / f"KRvK{suffix}"
    path.write_bytes(spoil(path.read_bytes(), (folder / f"KQvK{suffix}").read_bytes()))
    tables = TablebaseSet()
    [message] = tables.open(str(folder), patience=None)
    assert str(path) in message
    assert cause in message.removeprefix(f"cannot use the table {path}")
    assert tables.best_root_moves(QUEEN_ENDING, QUEEN_ENDING.legal_moves).used_dtz
    assert tables.take_messages() == []


def test_a_flood_of_messages_is_capped(tmp_path):
    for name in all_table_names()[:100]:
        (tmp_path / f"{name}.rtbw").touch()
    messages = TablebaseSet().open(str(tmp_path), patience=None)
    assert len(messages) == syzygy.MOST_COMPLAINTS + 1
    assert messages[-1].startswith(f"{100 - syzygy.MOST_COMPLAINTS} more")


def test_a_copy_of_the_struct_keeps_its_files_mapped_and_no_longer(folder, monkeypatch):
    class Searcher(Struct):
        tables: Tablebases

    mapped = []

    def map_file(file, size):
        content = mapping.map_file(file, size)
        mapped.append(weakref.ref(content))
        return content

    monkeypatch.setattr(syzygy, "map_file", map_file)
    searcher = Searcher()
    searcher.tables = opened(folder).compiled
    for thread in threading.enumerate():
        if thread.name == "syzygy":
            thread.join()
    gc.collect()
    assert mapped
    assert all(content() is not None for content in mapped)
    assert probe_wdl(searcher.tables, to_position(QUEEN_ENDING)) == 2
    searcher.tables = TablebaseSet().compiled
    gc.collect()
    assert all(content() is None for content in mapped)


def test_the_mapping_that_windows_uses(folder, monkeypatch):
    monkeypatch.setattr(syzygy, "map_file", mapping._map_with_handle)
    assert probe_wdl(opened(folder).compiled, to_position(QUEEN_ENDING)) == 2


def test_open_does_not_wait_for_the_compiler(folder, monkeypatch):
    is_compiled = threading.Event()
    monkeypatch.setattr(machine_code, "is_loaded", is_compiled.is_set)
    tables = TablebaseSet()
    assert tables.open(str(folder), patience=0.01) == []
    assert tables.best_root_moves(QUEEN_ENDING, QUEEN_ENDING.legal_moves) is None
    is_compiled.set()
    assert tables._files.finished.wait(60)
    assert tables.compiled.largest == 3


@pytest.mark.skipif(sys.platform == "win32", reason="needs sparse files and a limit on descriptors")
def test_a_full_seven_piece_set_opens_in_the_background_with_few_descriptors(tmp_path):
    names = all_table_names()
    assert len(names) == 1511
    for name in names:
        for suffix in (".rtbw", ".rtbz"):
            write_drawn_table(tmp_path / f"{name}{suffix}", size=6 << 30)
    script = """
import resource, sys, chess
from lancehead.engine.probes.tablebases import TablebaseSet
from lancehead.native import machine_code

machine_code.load()
resource.setrlimit(resource.RLIMIT_NOFILE, (24, 24))
tables = TablebaseSet()
tables.open(sys.argv[1], patience=0)
print(tables.compiled.largest < 7)
tables._files.finished.wait()
board = chess.Board("1r2k3/p7/8/8/8/8/PP6/1R2K3 w")
print(tables.take_messages(), tables.compiled.largest, len(tables.best_root_moves(board, board.legal_moves).best))
print("numpy" in sys.modules)
"""
    ran = subprocess.run([sys.executable, "-c", script, tmp_path], capture_output=True, text=True, check=False)
    shutil.rmtree(tmp_path)
    assert ran.stdout.splitlines() == ["True", "[] 7 12", "False"], ran.stderr
