"""Writes lines to the GUI, whole and at once, from any thread."""

import os
import threading
from typing import BinaryIO

from lancehead.errors import printable
from lancehead.ui.uci.debug_log import WRITTEN, DebugLog

NULL_BEST_MOVE = "bestmove 0000"


class Output:
    def __init__(self, stream: BinaryIO) -> None:
        self._stream, self._lock = stream, threading.Lock()
        self.log = DebugLog(self.tell)

    def send(self, *lines: str) -> None:
        self.log.record(WRITTEN, lines)
        data = "".join(f"{line}\n" for line in lines).encode(errors="backslashreplace")
        with self._lock:
            try:
                self._stream.write(data)
                self._stream.flush()
            except OSError:
                os._exit(0)  # the GUI has gone, and the thread that reads from it may never notice

    def tell(self, text: str) -> None:
        """A message may quote the user, so it must not be able to start a line of its own."""
        self.send("info string " + printable(text))

    def close(self) -> None:
        """Hold back any other thread for good, since Python must not exit in the middle of a write."""
        self._lock.acquire()
