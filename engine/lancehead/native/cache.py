"""The compile cache: one checksummed file of machine code for each version of the sources, numba and processor.

A `level` names code for a whole family of processors. Without one, a function means the code for exactly this one.
"""

import hashlib
import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from importlib.util import find_spec
from pathlib import Path

import llvmlite
import platformdirs
from llvmlite import binding

import lancehead.compiled
from lancehead.compiled.target import Processor, this_processor
from lancehead.files.atomic import check_writable, write_atomically
from lancehead.native.levels import architecture, usable_levels

EMBEDDED = Path(__file__).parent.parent / "data"  # a wheel or an executable brings its code here
KEPT_BUILDS = 12  # several installations may share the folder
_DIGEST_SIZE = hashlib.sha256().digest_size


@cache
def build_key(level: Processor | None = None) -> str:
    """Names everything that the machine code depends on.

    A level's code travels to other installations, and it runs whichever numba and release of the system they have.
    """
    if level:
        target: tuple[object, ...] = (sys.platform, architecture(), level)
    else:
        target = (_numba_version(), llvmlite.__version__, binding.get_process_triple(), this_processor())
    is_checked = os.environ.get("NUMBA_BOUNDSCHECK")
    return hashlib.sha256(repr((target, is_checked)).encode() + _sources_digest()).hexdigest()[:24]


@cache
def _sources_digest() -> bytes:
    digest = hashlib.sha256()
    for source in sorted(Path(lancehead.compiled.__file__).parent.rglob("*.py")):
        digest.update(source.read_bytes())
    return digest.digest()


def _numba_version() -> str:
    """The file that states it: numba and `importlib.metadata` are both slow to import."""
    numba = find_spec("numba")
    if not (numba and numba.origin):
        raise ModuleNotFoundError("numba is not installed")
    return Path(numba.origin).with_name("_version.py").read_text(encoding="utf-8")


def folders() -> Iterator[Path]:
    """Where the code may be kept, in order of preference."""
    yield preferred_folder()
    if spare := _spare_folder():
        yield spare


def preferred_folder() -> Path:
    chosen = os.environ.get("LANCEHEAD_CACHE_DIR")
    return Path(chosen).expanduser().absolute() if chosen else platformdirs.user_cache_path("lancehead", False)


def _spare_folder() -> Path | None:
    """A folder among the temporary files, provided that nobody else could plant code in it."""
    try:
        if not hasattr(os, "getuid"):  # on Windows each user has their own
            return Path(tempfile.gettempdir(), "lancehead")
        folder = Path(tempfile.gettempdir(), f"lancehead-{os.getuid()}")
        folder.mkdir(mode=0o700, exist_ok=True)
        status = folder.lstat()
    except OSError:
        return None
    return folder if status.st_uid == os.getuid() and not status.st_mode & 0o022 else None


def prepare(folder: Path) -> None:
    """Make the folder, or raise `OSError` if the code cannot be kept there."""
    folder.mkdir(parents=True, exist_ok=True)
    check_writable(code_path(folder))


def code_path(folder: Path, level: Processor | None = None) -> Path:
    return folder / f"engine-{build_key(level)}.bin"


def read(folder: Path, level: Processor | None = None) -> bytes | None:
    """The machine code, unless it is missing or damaged."""
    try:
        content = code_path(folder, level).read_bytes()
    except OSError:
        return None
    code = content[_DIGEST_SIZE:]
    return code if content[:_DIGEST_SIZE] == _checksum(code, level) else None


def read_ready_made() -> bytes | None:
    """The fastest code that can be had without compiling."""
    for_levels = (read(EMBEDDED, level) for level in usable_levels())
    return read(EMBEDDED) or read(preferred_folder()) or next(filter(None, for_levels), None)


def write(folder: Path, code: bytes, level: Processor | None = None) -> None:
    write_atomically(code_path(folder, level), _checksum(code, level) + code)
    with suppress(OSError):
        builds = sorted(folder.glob(f"engine-{'?' * len(build_key())}.bin"), key=lambda path: -path.stat().st_mtime)
        for old in builds[KEPT_BUILDS:]:
            old.unlink()
            old.with_suffix(".lock").unlink(missing_ok=True)


def _checksum(code: bytes, level: Processor | None) -> bytes:
    return hashlib.sha256(build_key(level).encode() + code).digest()
