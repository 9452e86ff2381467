"""Ends engines whose owner has been killed.

A killed process cannot tidy up, and a hung engine does not notice that its input has closed. So the owner runs this
file as a tiny second process and tells it of each engine. When that pipe closes, it kills those still listed.
"""

import os
import signal
import subprocess
import sys
from contextlib import suppress


def kill_tree(pid: int) -> None:
    """Kill the leader of a process group with its children: an engine may be a script around the real one."""
    with suppress(OSError):
        if sys.platform == "win32":
            subprocess.run(["taskkill", "/F", "/T", "/PID", str(pid)], capture_output=True, check=False)
        else:
            os.killpg(pid, signal.SIGKILL)


class Guard:
    def __init__(self) -> None:
        reader, self._writer = os.pipe()
        command = [sys.executable, "-I", "-S", __file__]
        # In a group of its own, it outlives a signal to the owner's whole group.
        if sys.platform == "win32":
            self._process = subprocess.Popen(command, stdin=reader, creationflags=subprocess.CREATE_NEW_PROCESS_GROUP)
        else:
            self._process = subprocess.Popen(command, stdin=reader, process_group=0)
        os.close(reader)

    def watch(self, pid: int) -> None:
        self._send(f"watch {pid}\n")

    def forget(self, pid: int) -> None:
        """The process has ended, and its number may go to a stranger."""
        self._send(f"forget {pid}\n")

    def close(self) -> None:
        os.close(self._writer)
        self._process.wait()

    def _send(self, line: str) -> None:
        with suppress(OSError):  # the games can go on without a guard
            os.write(self._writer, line.encode())


def _keep_watch() -> None:
    watched: set[int] = set()
    for line in sys.stdin:
        order, pid = line.split()
        (watched.add if order == "watch" else watched.discard)(int(pid))
    for orphan in watched:
        kill_tree(orphan)


if __name__ == "__main__":
    _keep_watch()
