"""Finds the engines to compare, and talks to them over bare pipes, so that no library's time is measured."""

import os
import shutil
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from lancehead.errors import InputError

HANG_SECONDS = 120
_PEERS = {"Stockfish": ("stockfish",), "Ethereal": ("ethereal-chess", "ethereal"), "Glaurung": ("glaurung",)}
_LEVEL_OPTIONS = {"Threads": 1, "Hash": 16, "OwnBook": "false", "Move Overhead": 0, "MoveOverhead": 0}


class Program(NamedTuple):
    name: str
    command: tuple[str, ...]


LANCEHEAD = Program("Lancehead", (sys.executable, "-m", "lancehead"))
NUMBA = Program("import numba", (sys.executable, "-c", "import numba"))


def installed_peers() -> Iterator[Program]:
    folders = os.pathsep.join([*os.get_exec_path(), "/usr/games"])
    for name, files in _PEERS.items():
        if found := next(filter(None, (shutil.which(file, path=folders) for file in files)), None):
            yield Program(name, (found,))


class Conversation:
    def __init__(self, name: str, process: "subprocess.Popen[str]") -> None:
        assert process.stdin and process.stdout
        self.pid = process.pid
        self._name, self._input, self._output = name, process.stdin, process.stdout

    def ask(self, commands: str, last: str) -> list[str]:
        """The answer, up to the line that begins with `last`."""
        self._input.write(f"{commands}\n")
        self._input.flush()
        lines = []
        for line in self._output:
            lines.append(line)
            if line.startswith(last):
                return lines
        raise InputError(f"{self._name} crashed or hung before it said {last!r}")

    def time(self, commands: str, last: str) -> float:
        began = time.perf_counter()
        self.ask(commands, last)
        return time.perf_counter() - began

    def set_up(self, **options: object) -> None:
        """Set level terms, as far as the engine has the options."""
        offered = "".join(self.ask("uci", "uciok"))
        wanted = {name: value for name, value in (_LEVEL_OPTIONS | options).items() if f"name {name} type" in offered}
        settings = "".join(f"setoption name {name} value {value}\n" for name, value in wanted.items())
        for line in self.ask(f"{settings}isready", "readyok"):
            if "cannot allocate" in line:
                raise InputError(f"{self._name}: {line.removeprefix('info string').strip()}")


@contextmanager
def talking_to(program: Program, seconds: float = HANG_SECONDS) -> Iterator[Conversation]:
    pipe = subprocess.PIPE
    with subprocess.Popen(program.command, stdin=pipe, stdout=pipe, text=True) as process:
        watchdog = threading.Timer(seconds, process.kill)
        watchdog.start()
        try:
            yield Conversation(program.name, process)
        finally:
            watchdog.cancel()
            process.kill()
