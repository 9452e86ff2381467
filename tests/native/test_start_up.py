"""Cold starts and damaged caches. A compile is slow, so each one serves several checks."""

import os
import shutil
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import chess
import numba
import psutil
import pytest

from lancehead.native import cache, compiler
from uci_process import COMMAND, UciProcess

STAND_IN = "textbook search"


def run(*arguments, **environment):
    environment = os.environ | {name: str(value) for name, value in environment.items()}
    return subprocess.run([*COMMAND, *arguments], env=environment, capture_output=True, text=True, check=True)


def is_legal_answer(lines):
    return chess.Move.from_uci(lines[-1].split()[1]) in chess.Board().legal_moves


def children_of(engine):
    process = psutil.Process(engine.process.pid)
    if sys.platform != "win32":
        return process.children()
    # There, a virtual environment's Python is a launcher whose child does the work.
    descendants = process.children(recursive=True)
    return [each for each in descendants if compiler.__name__ in each.cmdline() and not each.children()]


def cpu_seconds_until_they_end(processes):
    seconds, running = {}, True
    while running:
        running = False
        for process in processes:
            with suppress(psutil.NoSuchProcess):
                if process.status() != psutil.STATUS_ZOMBIE:
                    seconds[process.pid], running = process.cpu_times().user, True
        time.sleep(0.2)
    return sorted(seconds.values())


def test_a_cold_start_plays_on_the_clock_and_one_compile_outlives_two_engines(tmp_path):
    with UciProcess(LANCEHEAD_CACHE_DIR=tmp_path) as first, UciProcess(LANCEHEAD_CACHE_DIR=tmp_path) as second:
        for engine, limits in ((first, "wtime 1000 btime 1000"), (second, "movetime 50")):
            lines = engine.go("uci", "position startpos", f"go {limits}")
            assert any(STAND_IN in line for line in lines) and is_legal_answer(lines)
        first.send("go depth 30")
        first.until("info string waiting")
        assert first.ask() == []
        assert is_legal_answer(first.go("stop"))
        compilers = [*children_of(first), *children_of(second)]

    waiter, worker = cpu_seconds_until_they_end(compilers)
    assert waiter < worker / 3

    with UciProcess(LANCEHEAD_CACHE_DIR=tmp_path) as warm:
        lines = warm.go("position startpos", "go depth 12")
        assert is_legal_answer(lines) and not any(line.startswith("info string") for line in lines)
        assert children_of(warm) == []


def test_a_warm_start_imports_neither_numba_nor_numpy(compiled):
    script = "import sys; from lancehead.ui.cli.main import main; main(['bench', '--depth', '1']); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "llvmlite" in modules and "numba" not in modules and "numpy" not in modules


@pytest.mark.parametrize("damage", [lambda code: code[:1000], lambda code: b"", lambda code: code[:-1] + b"?"])
def test_damage_is_noticed(tmp_path, damage):
    cache.write(tmp_path, code := bytes(range(256)) * 20)
    assert cache.read(tmp_path) == code
    cache.code_path(tmp_path).write_bytes(damage(cache.code_path(tmp_path).read_bytes()))
    assert cache.read(tmp_path) is None


def test_old_builds_are_removed(tmp_path):
    for age in range(20):
        (old := tmp_path / f"engine-{age:024}.bin").touch()
        os.utime(old, (age, age))
    (tmp_path / "engine-of-someone-else.bin").touch()
    cache.write(tmp_path, b"code")
    assert len(list(tmp_path.iterdir())) == cache.KEPT_BUILDS + 1
    assert cache.read(tmp_path) == b"code"


def test_an_edited_source_changes_the_key(tmp_path):
    shutil.copytree(Path(cache.__file__).parent.parent, tmp_path / "lancehead")
    command = [sys.executable, "-c", "from lancehead.native.cache import build_key; print(build_key(), end='')"]
    assert subprocess.check_output(command, cwd=tmp_path, text=True) == cache.build_key()
    with (tmp_path / "lancehead/compiled/board/draws.py").open("a") as source:
        source.write("FIFTY_MOVES = 150\n")
    assert subprocess.check_output(command, cwd=tmp_path, text=True) != cache.build_key()


def test_another_numba_changes_the_key(tmp_path):
    (package := tmp_path / "numba").mkdir()
    (package / "__init__.py").touch()
    stated = Path(numba.__file__).with_name("_version.py").read_text()
    command = [sys.executable, "-Bc", "from lancehead.native.cache import build_key; print(build_key(), end='')"]
    for version, is_same in ((numba.__version__, True), ("0.1.0", False)):
        (package / "_version.py").write_text(stated.replace(numba.__version__, version))
        assert (subprocess.check_output(command, cwd=tmp_path, text=True) == cache.build_key()) == is_same


def test_an_unwritable_cache_falls_back_and_a_corrupt_one_is_rebuilt_while_a_search_waits(tmp_path):
    (tmp_path / "file").touch()
    spare = tmp_path / ("lancehead" if sys.platform == "win32" else f"lancehead-{os.getuid()}")
    spare.mkdir(mode=0o700)
    cache.code_path(spare).write_bytes(b"half a file")
    with UciProcess(LANCEHEAD_CACHE_DIR=tmp_path / "file" / "cache", TMPDIR=tmp_path) as engine:
        lines = engine.go("position startpos", "go depth 12")
    assert any("cannot keep compiled code in" in line for line in lines)
    assert "depth 12 " in lines[-2] and not any(STAND_IN in line for line in lines)
    assert cache.read(spare)


def test_a_mistake_in_the_sources_is_shown_and_not_blamed_on_the_cache(tmp_path):
    shutil.copytree(Path(cache.__file__).parent.parent, tmp_path / "lancehead")
    with (tmp_path / "lancehead/compiled/board/attacks.py").open("a") as source:
        source.write("@inline\ndef careless(square: int) -> int:\n    return square + MISSPELT\n")
    with pytest.raises(subprocess.CalledProcessError) as failure:
        run("compile", PYTHONPATH=tmp_path, LANCEHEAD_CACHE_DIR=tmp_path / "cache")
    said = failure.value.stderr
    assert "cannot compile board.attacks.careless" in said and "MISSPELT" in said
    assert "cannot keep" not in said and "Traceback" not in said
