"""Progress and notices on stderr. A job never ends because nobody reads them."""

import os
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NoReturn

from tqdm import tqdm

from lancehead.files.inputs import size_of

_LOG_SECONDS = 10.0  # between updates when they go to a file

# tqdm's default lock is shared between processes, and Python warns of it as a leak when its holder is killed.
tqdm.set_lock(threading.RLock())


def progress_bar(total: int, unit: str, done: int = 0, label: str | None = None) -> "tqdm[NoReturn]":
    """For the main work of a command. It stays when it is full, and is written to logs too."""
    delay = 0.001  # draw nothing before the first result, so that an error at the start stands alone
    return _bar(total=total, initial=done, unit=unit, desc=label, miniters=1, smoothing=0, delay=delay)


def passing_bar(total: int | None, unit: str, label: str | None = None) -> "tqdm[NoReturn]":
    """For a step of the work. It appears only on a terminal, and goes when the step ends."""
    return _bar(total=total, unit=unit, desc=label, leave=False, disable=None)


def reading_bar(*paths: Path) -> "tqdm[NoReturn]":
    """Counts the bytes of the inputs, and appears only if they take a while. Of a pipe it shows no share."""
    sizes = [size_of(path) for path in paths]
    total = None if None in sizes else sum(filter(None, sizes))
    label = paths[0].name if len(paths) == 1 else "Reading"
    return _bar(total=total, desc=label, unit="B", unit_scale=True, delay=1, leave=False, disable=None)


def percent_bar(label: str) -> "tqdm[NoReturn]":
    """For work that has no unit of its own: it is full at 100."""
    return _bar(total=100, desc=label, bar_format="{desc}: {percentage:3.0f}%|{bar}| {elapsed}")


def announce(message: str) -> None:
    """Print a line in Lancehead's name, above the bars."""
    say(f"lancehead: {message}")


def say(line: str) -> None:
    """Print a line on stderr, above the bars."""
    tqdm.write(line, file=_STDERR)


@contextmanager
def bars_hidden() -> Iterator[None]:
    """For printing results, which may go to the terminal that the bars are on."""
    with tqdm.external_write_mode(file=_STDERR):
        yield


def _bar(**settings: Any) -> "tqdm[NoReturn]":
    return tqdm(file=_STDERR, mininterval=0.1 if _STDERR.isatty() else _LOG_SECONDS, dynamic_ncols=True, **settings)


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
