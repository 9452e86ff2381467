"""A search that runs in the background, with the methods of python-chess's `SimpleAnalysisResult`."""

import asyncio
import atexit
import threading
from collections import deque
from collections.abc import AsyncIterator, Callable
from typing import Self

import chess
from chess.engine import AnalysisComplete, BestMove, Info, InfoDict

from lancehead.engine.search.limits import LONGEST_SLEEP, Control
from lancehead.engine.search.reports import Effort, Listener, Report
from lancehead.engine.search.threads import start_thread
from lancehead.engine.translation import to_best_move, to_infos, to_progress


class Analysis:
    """Made by `Engine.analysis`. Iterate to hear the search; leaving a `with` block stops it."""

    def __init__(self, search: Callable[[Listener], Report], control: Control, turn: chess.Color, wanted: Info) -> None:
        self._control = control
        self._changed = threading.Condition()
        self._unread: deque[InfoDict] = deque()
        self._latest: list[InfoDict] = [{}]
        self._outcome: BestMove | BaseException | None = None
        start_thread(self._run, search, _Relay(self._post, turn, wanted))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> InfoDict:
        if (info := self.next()) is None:
            raise StopIteration
        return info

    async def __aiter__(self) -> AsyncIterator[InfoDict]:
        while info := await asyncio.to_thread(self.next):
            yield info

    @property
    def info(self) -> InfoDict:
        """All that is known so far of the best line."""
        return self.multipv[0]

    @property
    def multipv(self) -> list[InfoDict]:
        """All that is known so far of each line, best first."""
        with self._changed:
            return [info.copy() for info in self._latest]

    def stop(self) -> None:
        """End the search as soon as possible. What it has reported can still be read."""
        self._control.stop()

    def wait(self) -> BestMove:
        """Block until the search has ended."""
        self._block_until(lambda: self._outcome is not None)
        if isinstance(self._outcome, BaseException):
            raise self._outcome
        assert self._outcome
        return self._outcome

    def next(self) -> InfoDict | None:
        """Block until the next report. None means that the search has ended and all have been read."""
        with self._changed:
            self._block_until(lambda: not self.would_block())
            if self._unread:
                return self._unread.popleft()
        self.wait()
        return None

    def get(self) -> InfoDict:
        """Like `next`, but raises `chess.engine.AnalysisComplete` at the end."""
        if (info := self.next()) is None:
            raise AnalysisComplete
        return info

    def empty(self) -> bool:
        """Whether every report so far has been read."""
        return not self._unread

    def would_block(self) -> bool:
        """Whether `next` would have to wait."""
        with self._changed:
            return self.empty() and self._outcome is None

    def _block_until(self, is_ready: Callable[[], bool]) -> None:
        with self._changed:
            while not is_ready():
                self._changed.wait(LONGEST_SLEEP)

    def _run(self, search: Callable[[Listener], Report], relay: Listener) -> None:
        atexit.register(self._end)  # Python must not free the machine code under a running search
        outcome: BestMove | BaseException
        try:
            report = search(relay)
            relay.on_report(report)
            outcome = to_best_move(report)
        except BaseException as error:
            outcome = error
        atexit.unregister(self._end)
        with self._changed:
            self._outcome = outcome
            self._changed.notify_all()

    def _end(self) -> None:
        self.stop()
        self._block_until(lambda: self._outcome is not None)

    def _post(self, infos: list[InfoDict]) -> None:
        with self._changed:
            for info in filter(None, infos):
                rank = info.get("multipv", 1)
                self._latest += [{} for _ in range(rank - len(self._latest))]
                known = self._latest[rank - 1]
                if "score" in info:  # an old bound says nothing of a new score
                    known.pop("lowerbound", None)
                    known.pop("upperbound", None)
                known.update(info)
                self._unread.append(info)
            self._changed.notify_all()


class _Relay(Listener):
    def __init__(self, post: Callable[[list[InfoDict]], None], turn: chess.Color, wanted: Info) -> None:
        self._post, self._turn, self._wanted = post, turn, wanted

    def on_report(self, report: Report) -> None:
        self._post(to_infos(report, self._turn, self._wanted))

    def on_current_move(self, move: chess.Move, number: int, depth: int, effort: Effort) -> None:
        if self._wanted:
            self._post([to_progress(move, number, depth, effort)])
