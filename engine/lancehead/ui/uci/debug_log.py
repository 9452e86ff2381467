"""The `Debug Log File`: every line that the engine reads or writes, with its time."""

import os
import threading
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from lancehead.errors import InputError, describe, printable

READ, WRITTEN = ">>", "<<"


class DebugLog:
    """Lines are appended unbuffered, so that a crash loses none, and several engines can share a file."""

    def __init__(self, on_failure: Callable[[str], object]) -> None:
        self._on_failure = on_failure
        self._file: BinaryIO | None = None
        self._lock = threading.Lock()

    def open(self, name: str) -> None:
        """An empty name ends the log. After an error the old one goes on."""
        if name and Path(name).exists() and not Path(name).is_file():  # a pipe could hold up the engine
            raise InputError(f"{name}: this is not an ordinary file")
        opened = Path(name).open("ab", buffering=0) if name else None  # noqa: SIM115
        with self._lock:
            closed, self._file = self._file, opened
        if closed:
            with suppress(OSError):
                closed.close()

    def record(self, direction: str, lines: Iterable[str]) -> None:
        if not self._file:
            return
        now = time.time()
        stamp = f"{time.strftime('%Y-%m-%d %H:%M:%S', time.localtime(now))}.{int(now % 1 * 1000):03} [{os.getpid()}]"
        text = "".join(f"{stamp} {direction} {printable(part)}\n" for line in lines for part in line.split("\n"))
        try:
            with self._lock:
                if self._file:
                    self._file.write(text.encode(errors="backslashreplace"))
        except OSError as error:
            self.open("")
            self._on_failure(f"the debug log has ended: {describe(error)}")
