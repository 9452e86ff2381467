"""python-chess's UCI protocol, with a stopwatch at the pipe so that the runner's own work is on nobody's clock."""

import logging
import time
from collections.abc import Callable

import chess.engine

MAX_LINE_LENGTH = 1 << 16
_HANDSHAKE_WORDS = ("id", "option", "uciok", "readyok")

# Without a handler, an engine's every oddity would be printed through the progress bar.
logging.getLogger("chess.engine").addHandler(logging.NullHandler())


class TimedProtocol(chess.engine.UciProtocol):
    """Times each search from writing `go` or `ponderhit` to reading `bestmove`, and parses only its last report."""

    def __init__(self) -> None:
        super().__init__()
        self.on_go: Callable[[], object] = lambda: None
        self.on_exit: Callable[[], object] = lambda: None
        self.seconds = 0.0
        self.last_answer = ""
        self.last_complaint = ""
        self.refusal = ""  # of an option, in Lancehead's words: UCI has none for it
        self._searching = False
        self._started: float | None = None  # None while pondering
        self._partial_line = b""
        self._last_depth = self._last_score = ""

    def send_line(self, line: str) -> None:
        words = line.split()
        if words[0] == "go":
            self._searching = True
            self._last_depth = self._last_score = ""
        if words[0] in ("go", "ponderhit") and "ponder" not in words:
            self.on_go()
            self._started = time.perf_counter()
        super().send_line(line)

    def pipe_data_received(self, fd: int, data: bytes | str) -> None:
        now = time.perf_counter()
        assert not isinstance(data, str)
        if fd != 1:
            self.last_complaint = data.decode(errors="replace").strip().rpartition("\n")[2] or self.last_complaint
            return
        complete, _, partial = (self._partial_line + data).rpartition(b"\n")
        self._partial_line = partial[:MAX_LINE_LENGTH]
        for line in complete.decode(errors="replace").split("\n"):
            self._sift(line, now)

    def process_exited(self) -> None:
        self.on_exit()

    def _sift(self, line: str, now: float) -> None:
        match line.split():
            case ["info", "string", *words] if " is unchanged: " in line:
                self.refusal = " ".join(words)
            case ["info", *words]:
                self._keep_report(words)
            case ["bestmove", *words] if self._searching:
                self._searching = False
                if self._started is not None:
                    self.seconds, self._started = now - self._started, None
                    self.last_answer = words[0] if words else ""
                for kept in (self._last_depth, self._last_score, " ".join(["bestmove", *words[:3]])):
                    self._pass_on(kept)
            case [word, *_] if word in _HANDSHAKE_WORDS:
                self._pass_on(line)

    def _keep_report(self, words: list[str]) -> None:
        if "string" in words:
            words = words[: words.index("string")]
        line = f"info {' '.join(words)} "
        if " multipv " in line and " multipv 1 " not in line:
            return
        if " score " in line:
            self._last_score = line
        elif " depth " in line:
            self._last_depth = line

    def _pass_on(self, line: str) -> None:
        if line:
            super().pipe_data_received(1, f"{line}\n".encode())
