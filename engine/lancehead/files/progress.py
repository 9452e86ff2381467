"""Progress on stderr."""

import sys
import threading
from pathlib import Path
from typing import NoReturn

from tqdm import tqdm

_LOG_SECONDS = 10.0  # between updates when they go to a file

# tqdm's default lock is shared between processes, and Python warns of it as a leak when its holder is killed.
tqdm.set_lock(threading.RLock())


def progress_bar(total: int, unit: str, done: int = 0) -> "tqdm[NoReturn]":
    interval = 0.1 if sys.stderr.isatty() else _LOG_SECONDS
    delay = 0.001  # draw nothing before the first result, so that an error at the start stands alone
    return tqdm(
        total=total,
        initial=done,
        unit=unit,
        mininterval=interval,
        miniters=1,
        smoothing=0,
        dynamic_ncols=True,
        delay=delay,
    )


def reading_bar(path: Path) -> "tqdm[NoReturn]":
    """Appears only if the file takes a while."""
    size = path.stat().st_size
    return tqdm(total=size, desc=path.name, unit="B", unit_scale=True, delay=1, leave=False, disable=None)


def announce(message: str) -> None:
    """Print a line above the bar."""
    tqdm.write(f"lancehead: {message}", file=sys.stderr)
