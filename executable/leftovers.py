"""For Windows, where every start unpacks into a temporary folder of its own, which a killed copy cannot remove."""

import os
import shutil
from contextlib import suppress
from pathlib import Path

import psutil

_OWNER = "lancehead-process"  # other programs' folders have the same names, but not this file


def claim(folder: Path) -> None:
    with suppress(OSError), (folder / _OWNER).open("x") as owner:  # a helper finds it claimed
        owner.write(str(os.getpid()))


def remove_abandoned(temporary: Path) -> None:
    for owner in list(temporary.glob(f"_MEI*/{_OWNER}")):
        with suppress(OSError, ValueError):
            if not psutil.pid_exists(int(owner.read_text())):
                _remove_all_but(owner)  # which goes last, so that the next start finishes what this one cannot
                shutil.rmtree(owner.parent)


def _remove_all_but(kept: Path) -> None:
    for path in set(kept.parent.iterdir()) - {kept}:
        if path.is_dir():
            shutil.rmtree(path)
        else:
            path.unlink()
