"""The executable's start script, with a small stand-in for the program that PyInstaller takes a minute to make."""

import os
import random
import runpy
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the folders here are Linux's")
SOURCES = Path(__file__).parents[2] / "executable"
PROGRAM = (
    '#!/bin/sh\nread -r line <"${0%/*}/data/my file"\necho "$line|$#|$*"\nread -r typed && echo "$typed"\nexit 7\n'
)


class Machine:
    """An empty home and temporary folder, and no PATH but for `tools`."""

    def __init__(self, folder):
        self.folder, self.cache = folder, folder / "my home/.cache/lancehead"
        self.home, self.temporary, self.tools = (folder / name for name in ("my home", "temporary", "tools"))
        for each in (self.home, self.temporary, self.tools):
            each.mkdir()
        self.environment = {"HOME": self.home, "TMPDIR": self.temporary, "PATH": self.tools}
        self.executable = self.build("first")

    def build(self, name):
        (program := self.folder / f"{name} folder").joinpath("data").mkdir(parents=True)
        (program / "data/my file").write_text(f"{name}\n")
        (program / "data/noise").write_bytes(random.Random(0).randbytes(50_000))
        (program / "data/empty").touch()
        script(program / "lancehead", PROGRAM)
        with (executable := self.folder / f"{name} build").open("wb") as output:
            runpy.run_path(SOURCES / "archive.py")["pack"](program, output)
        executable.chmod(0o755)
        return executable

    def before_tar(self, commands):
        script(self.tools / "tar", f'#!/bin/sh\n{commands}\nexec {shutil.which("tar")} "$@"\n')

    def start(self, *arguments, executable=None):
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        command = [executable or self.executable, *arguments]
        return subprocess.Popen(command, env=self.environment, text=True, start_new_session=True, **pipes)

    def run(self, executable=None):
        """The text that was packed with the program."""
        output, errors = self.start(executable=executable).communicate("")
        assert not errors
        return output.partition("|")[0]

    def cached(self):
        return [path.name.partition("-")[0] for path in self.cache.iterdir()]


def script(path, text):
    path.write_text(text)
    path.chmod(0o755)


@pytest.fixture
def machine(tmp_path):
    return Machine(tmp_path)


def test_arguments_input_and_status_pass_through_even_the_first_start(machine):
    process = machine.start("genfens 1  book *", "")
    assert process.communicate("uci\n") == (f"first|4|--started-as {machine.executable} genfens 1  book * \nuci\n", "")
    assert process.returncode == 7


def test_copies_started_together_unpack_once_and_a_kill_leaves_nothing(machine):
    machine.before_tar(f"echo >>'{machine.folder}/count'; sleep 0.3")
    for _ in range(2):
        for copy in [machine.start() for _ in range(4)]:
            with copy:
                assert copy.stdout.readline().startswith("first|") and not psutil.Process(copy.pid).children()
                copy.kill()
    assert (machine.folder / "count").read_text() == "\n"
    assert machine.cached() == ["program"] and not any(machine.temporary.iterdir())


def test_the_next_start_clears_up_after_a_kill_while_unpacking(machine):
    machine.before_tar("kill -KILL 0")  # its own process group
    with machine.start() as killed:
        assert killed.wait() == -signal.SIGKILL and len(machine.cached()) == 2
    machine.before_tar("")
    assert machine.run() == "first" and machine.cached() == ["program"]


@pytest.mark.parametrize("damage", [Path.unlink, lambda path: path.write_text("")])
def test_a_damaged_folder_is_unpacked_again(machine, damage):
    machine.run()
    damage(next(machine.cache.rglob("my file")))
    assert machine.run() == "first" and machine.cached() == ["program"]


def test_builds_keep_apart(machine):
    assert [machine.run(each) for each in (None, machine.build("second"), None)] == ["first", "second", "first"]


def test_without_a_cache_only_a_private_temporary_folder_is_used(machine):
    del machine.environment["HOME"]
    (spare := machine.temporary / f"lancehead-{os.getuid()}").symlink_to(machine.home)
    output, errors = machine.start().communicate("")
    assert not output and "LANCEHEAD_CACHE_DIR" in errors and errors.count("\n") == 1
    spare.unlink()
    assert machine.run() == "first" and spare.stat().st_mode & 0o777 == 0o700


def test_a_file_that_was_cut_short_says_so_and_leaves_nothing(machine):
    machine.executable.write_bytes(machine.executable.read_bytes()[:-20_000])
    output, errors = machine.start().communicate("")
    assert not output and "needs a whole file" in errors and errors.count("\n") == 1 and machine.cached() == []


def test_old_programs_go_unless_they_are_running(tmp_path):
    unpacked = runpy.run_path(SOURCES / "unpacked.py")
    programs = [tmp_path / f"program-{age:016}" for age in range(8)]
    for age, program in enumerate(programs):
        program.mkdir()
        for name in ("contents", "started"):
            (program / name).touch()
        os.utime(program / "started", (100 - age, 100 - age))
    unpacked["hold"](programs[-1])
    unpacked["remove_old_programs"](tmp_path)
    assert sorted(tmp_path.iterdir()) == [*programs[: unpacked["KEPT_PROGRAMS"]], programs[-1]]


def test_where_each_start_unpacks_only_the_folders_of_our_dead_copies_go(tmp_path):
    leftovers = runpy.run_path(SOURCES / "leftovers.py")
    killed, running, foreign = folders = [tmp_path / f"_MEI{number}" for number in range(3)]
    for folder in folders:
        (folder / "data").mkdir(parents=True)
        (folder / "python3.dll").touch()
    leftovers["claim"](running)
    for folder in (killed, running):  # the second time as a helper, which ends before its parent
        code = "import leftovers, pathlib, sys; leftovers.claim(pathlib.Path(sys.argv[1]))"
        subprocess.run([sys.executable, "-Bc", code, folder], cwd=SOURCES, check=True)
    leftovers["remove_abandoned"](tmp_path)
    assert sorted(tmp_path.iterdir()) == [running, foreign] and (running / "python3.dll").exists()
