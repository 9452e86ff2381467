"""The rule for outputs: each is claimed before the work, and no claim takes an input or a file that must stay."""

import hashlib
import os
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import filelock

from lancehead.errors import InputError
from lancehead.files.atomic import check_writable
from lancehead.files.inputs import check_not_an_input


class Output(NamedTuple):
    path: Path
    may_exist: bool
    remedy: str = ""  # the flags that would let it exist, for the refusal


@contextmanager
def claim(outputs: Iterable[Output], inputs: Sequence[Path] = ()) -> Iterator[None]:
    """Keep other runs from these files while the block lasts, or raise `InputError`. Nothing is created or changed."""
    files = [output for output in outputs if _is_a_file_name(output.path)]
    _check_distinct([output.path for output in files])
    with ExitStack() as locks:
        for path, may_exist, remedy in files:
            check_not_an_input(path, inputs)
            locks.enter_context(_locked(path))
            if has_content(path) and not may_exist:
                raise InputError(f"{path}: this file exists; choose another name{remedy and f', or add {remedy}'}")
            if path.exists() and not os.access(path, os.W_OK):
                raise InputError(f"{path}: this file is read-only")
            check_writable(path)
        yield


def has_content(path: Path) -> bool:
    """Whether replacing the path would lose anything. An empty file, as `mktemp` makes, is as good as none."""
    return path.is_file() and path.stat().st_size > 0


def _is_a_file_name(path: Path) -> bool:
    """A device or a pipe is written to, never replaced, so it needs no claim."""
    if path.is_dir():
        raise InputError(f"{path}: this is a folder")
    return path.is_file() or not path.exists()


def _check_distinct(paths: Sequence[Path]) -> None:
    names = list(map(_true_name, paths))
    for path, name in zip(paths, names, strict=True):
        if names.count(name) > 1:
            raise InputError(f"{path}: each output needs a file of its own")


def _true_name(path: Path) -> str:
    return os.path.normcase(os.path.realpath(path))


@contextmanager
def _locked(path: Path) -> Iterator[None]:
    """The lock is on the name, as the file may be yet to come. It lies apart, so a kill leaves nothing beside that."""
    digest = hashlib.sha256(os.fsencode(_true_name(path))).hexdigest()
    lock = Path(tempfile.gettempdir(), f"lancehead-{digest[:32]}.lock")
    try:
        held = filelock.FileLock(lock, mode=0o666).acquire(blocking=False)
    except filelock.Timeout:
        raise InputError(f"{path}: another run is writing to this file") from None
    with held:
        try:
            yield
        finally:
            with suppress(OSError):
                lock.unlink()
