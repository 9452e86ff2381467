"""Talks to a real engine process, line by line."""

import os
import queue
import subprocess
import sys
import threading

COMMAND = [sys.executable, "-m", "lancehead"]


class UciProcess:
    def __init__(self, command=COMMAND, cwd=None, **environment):
        self.process = subprocess.Popen(
            command,
            cwd=cwd,
            env=os.environ | {name: str(value) for name, value in environment.items()},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )
        self._lines = queue.SimpleQueue()
        threading.Thread(target=self._read, daemon=True).start()

    def _read(self):
        for line in self.process.stdout:
            self._lines.put(line.rstrip("\n"))
        self._lines.put(None)

    def send(self, *lines):
        self.process.stdin.write("".join(f"{line}\n" for line in lines))
        self.process.stdin.flush()

    def until(self, start, timeout=300):
        """Everything up to and including the first line that starts so."""
        lines = []
        while not lines or not lines[-1].startswith(start):
            line = self._lines.get(timeout=timeout)
            assert line is not None and not line.startswith("Traceback"), lines
            lines.append(line)
        return lines

    def ask(self, *lines):
        self.send(*lines, "isready")
        return self.until("readyok")[:-1]

    def go(self, *lines):
        self.send(*lines)
        return self.until("bestmove")

    def __enter__(self):
        return self

    def __exit__(self, *error):
        try:
            if self.process.poll() is None:
                self.send("quit")
            assert self.process.wait(30) == 0
        finally:
            self.process.kill()
