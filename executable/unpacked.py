"""Runs inside a program that `start.sh` has unpacked, and keeps the cache from growing with every new build."""

import fcntl
import os
import shutil
from contextlib import suppress
from pathlib import Path

KEPT_PROGRAMS = 4  # those last started; a test needs two


def hold(program: Path) -> None:
    """Mark the folder as in use until this process ends, however it ends."""
    with suppress(OSError):  # not every file system has locks
        fcntl.flock(os.open(program / "contents", os.O_RDONLY), fcntl.LOCK_SH)


def remove_old_programs(cache: Path) -> None:
    for old in sorted(cache.glob(f"program-{'?' * 16}"), key=_last_start, reverse=True)[KEPT_PROGRAMS:]:
        with suppress(OSError), (old / "contents").open("a") as contents:
            fcntl.flock(contents, fcntl.LOCK_EX | fcntl.LOCK_NB)
            shutil.rmtree(old.rename(cache / f"draft.{old.name}.{os.getpid()}"))  # if killed, `start.sh` finishes it


def _last_start(program: Path) -> float:
    with suppress(OSError):
        return (program / "started").stat().st_mtime
    with suppress(OSError):
        return program.stat().st_ctime  # it was unpacked then, and may be about to start
    return 0.0
