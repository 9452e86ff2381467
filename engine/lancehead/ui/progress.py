"""Draws progress and notices on stderr. A job never ends because nobody reads them."""

import os
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any, cast

from lancehead.errors import printable, visible
from lancehead.files.progress import Bar, Display, Style

_LOG_SECONDS = 10.0  # between updates when they go to a file
_STYLES: dict[Style, dict[str, Any]] = {
    # It is written to logs too. Nothing is drawn before the first result, so that an error at the start stands alone.
    "main": {"miniters": 1, "smoothing": 0, "delay": 0.001},
    # These appear only on a terminal, and the last only if the reading takes a while.
    "step": {"leave": False, "disable": None},
    "bytes": {"leave": False, "disable": None, "unit_scale": True, "delay": 1},
}


class StderrDisplay(Display):
    def bar(self, style: Style, total: int | None, unit: str, done: int, label: str | None) -> Bar:
        return _bar(total=total, unit=unit, initial=done, desc=label and printable(label), **_STYLES[style])

    def line(self, text: str) -> None:
        _tqdm().write(visible(text), file=_STDERR)


def percent_bar(label: str) -> Bar:
    """Returns a bar for work that has no unit of its own: it is full at 100."""
    return _bar(total=100, desc=label, bar_format="{desc}: {percentage:3.0f}%|{bar}| {elapsed}")


@contextmanager
def bars_hidden() -> Iterator[None]:
    """For printing results, which may go to the terminal that the bars are on."""
    with _tqdm().external_write_mode(file=_STDERR):
        yield


def _bar(**settings: Any) -> Bar:
    interval = 0.1 if _STDERR.isatty() else _LOG_SECONDS
    return cast(Bar, _tqdm()(file=_STDERR, mininterval=interval, dynamic_ncols=True, **settings))


@cache
def _tqdm() -> Any:
    from tqdm import tqdm  # slow to import, and the engine must start at once

    # Its default lock is shared between processes, and Python warns of it as a leak when its holder is killed.
    tqdm.set_lock(threading.RLock())
    return tqdm


class _ForgivingStderr:
    """Stands for whatever `sys.stderr` is at the moment, which is None if it was closed at the start."""

    def __getattr__(self, name: str) -> Any:
        return getattr(sys.stderr, name)

    def isatty(self) -> bool:
        return sys.stderr is not None and sys.stderr.isatty()

    def write(self, text: str) -> None:
        if sys.stderr is None:
            return
        try:
            sys.stderr.write(text)
            sys.stderr.flush()
        except OSError:  # as after `2>&1 | head`; Python flushes once more at exit, so give it somewhere to write
            with suppress(OSError), Path(os.devnull).open("wb") as nowhere:
                os.dup2(nowhere.fileno(), sys.stderr.fileno())

    def flush(self) -> None:
        """`write` has done it."""


_STDERR: Any = _ForgivingStderr()
