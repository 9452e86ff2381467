"""The process that compiles into a cache folder. It outlives the engine that started it, so no work is wasted."""

import json
import os
import subprocess
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from lancehead.compiled.target import Processor, this_processor
from lancehead.errors import CompileError, describe
from lancehead.native import cache
from lancehead.native.levels import levels

NATIVE, LEVELS = "native", "levels"
_NUMBA_SETTINGS_KEPT = ("NUMBA_BOUNDSCHECK", "NUMBA_CPU_NAME", "NUMBA_CPU_FEATURES")  # these are in the cache key


def start(folder: Path, *targets: str) -> subprocess.Popen[str]:
    """The targets are `NATIVE`, the default, and `LEVELS`."""
    environment = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith("NUMBA_") or name in _NUMBA_SETTINGS_KEPT
    }
    environment["NUMBA_OPT"] = "0"  # the engine is optimised once, after linking
    environment["PYTHONPATH"] = os.pathsep.join(str(Path(folder).absolute()) for folder in sys.path)
    environment["PYINSTALLER_RESET_ENVIRONMENT"] = "1"  # an executable's unpacked files go when the engine quits
    return subprocess.Popen(
        [sys.executable, "-P", "-m", __name__, str(folder), *targets],
        env=environment,
        cwd=folder,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        text=True,
        errors="replace",
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    )


def follow(process: subprocess.Popen[str], on_progress: Callable[[float], object]) -> str:
    """Wait for the process to end, and return what it said went wrong. A fault in the sources is raised instead."""
    assert process.stdout
    cause = "the compiler was stopped"
    with process:
        for line in process.stdout:
            match line.split(maxsplit=1):
                case ["progress", fraction]:
                    on_progress(float(fraction))
                case ["error", text]:
                    cause = text.strip()
                case ["uncompilable", text]:
                    raise CompileError(json.loads(text))
    return cause


def compile_to_ship(folder: Path, targets: Sequence[str]) -> list[Path]:
    """The files of code for a wheel or an executable to carry. Those that the folder holds already are reused."""
    cache.prepare(folder := folder.absolute())
    cause = follow(start(folder, *targets), lambda fraction: None)
    if _missing(folder, targets):
        raise CompileError(f"the engine cannot be compiled: {cause}")
    return [cache.code_path(folder, level) for level in _levels_of(targets)]


def _levels_of(targets: Sequence[str]) -> list[Processor | None]:
    return [*([None] if NATIVE in targets else []), *(levels() if LEVELS in targets else [])]


def _missing(folder: Path, targets: Sequence[str]) -> list[Processor | None]:
    return [level for level in _levels_of(targets) if cache.read(folder, level) is None]


def _tell(line: str) -> None:
    with suppress(OSError):  # the engine may have quit
        os.write(sys.stdout.fileno(), f"{line}\n".encode(errors="replace"))


def _compile_into(folder: Path, targets: Sequence[str]) -> None:
    from filelock import FileLock

    # Of engines started together, one compiles and the others find its result.
    with FileLock(cache.code_path(folder).with_suffix(".lock")):
        if missing := _missing(folder, targets):
            from lancehead.compiled.toolchain.build import build_for, marked_functions

            processors = [level or this_processor() for level in missing]
            codes = build_for(processors, marked_functions(), lambda fraction: _tell(f"progress {fraction}"))
            for level, code in zip(missing, codes, strict=True):
                cache.write(folder, code, level)


if __name__ == "__main__":
    try:
        _compile_into(Path(sys.argv[1]), sys.argv[2:] or [NATIVE])
    except CompileError as error:
        _tell(f"uncompilable {json.dumps(str(error))}")
        sys.exit(1)
    except Exception as error:
        _tell(f"error {' '.join(describe(error).split())[:200]}")
        sys.exit(1)
