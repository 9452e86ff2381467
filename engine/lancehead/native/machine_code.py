"""Loads the compiled engine into this process, compiling it first if there is none to be had."""

import threading
from collections.abc import Callable
from pathlib import Path

from llvmlite import binding

from lancehead.compiled.jit import Entry
from lancehead.compiled.target import target_machine, this_processor
from lancehead.errors import describe
from lancehead.native import cache, compiler

_loading = threading.Lock()


def _ignore(_: object) -> None:
    pass


def is_loaded() -> bool:
    return Entry.address_of is not None


def load_if_cached() -> bool:
    """Load without ever compiling or waiting for a compile."""
    if _loading.acquire(blocking=False):
        try:
            if not is_loaded() and (code := cache.read_ready_made()):
                install(code)
        finally:
            _loading.release()
    return is_loaded()


def load(on_progress: Callable[[float], object] = _ignore, on_message: Callable[[str], object] = _ignore) -> None:
    """Return once entry functions can be called."""
    with _loading:
        if not is_loaded():
            install(cache.read_ready_made() or native_code(on_progress, on_message))


def native_code(on_progress: Callable[[float], object], on_message: Callable[[str], object]) -> bytes:
    """The code for exactly this processor, compiled and kept if need be."""
    # Folders are blamed only once there is code to keep: a broken toolchain fails in all of them alike.
    failures: dict[Path, str] = {}
    code = cache.read(cache.EMBEDDED) or _from_a_folder(on_progress, failures)
    if code is None:
        from lancehead.compiled.toolchain.build import build_object_code

        code = build_object_code(on_progress)
    for folder, cause in failures.items():
        on_message(f"cannot keep compiled code in {folder} ({cause}); set LANCEHEAD_CACHE_DIR. Using a fallback")
    return code


def _from_a_folder(on_progress: Callable[[float], object], failures: dict[Path, str]) -> bytes | None:
    for folder in cache.folders():
        if code := cache.read(folder):
            return code
        try:
            cache.prepare(folder)
            cause = compiler.follow(compiler.start(folder), on_progress)
        except OSError as error:
            cause = error.strerror or describe(error)
        if code := cache.read(folder):
            return code
        failures[folder] = cause
    return None


def install(code: bytes) -> None:
    """Link this object file into the process, as the code of all entry functions."""
    machine = target_machine(this_processor())
    # llvmlite's memory manager keeps all the sections in one block, which short addresses need.
    linker = binding.create_mcjit_compiler(binding.parse_assembly(""), machine, use_lmm=True)
    linker.add_object_file(binding.ObjectFileRef.from_data(code))
    linker.finalize_object()
    Entry.address_of = lambda symbol: int(linker.get_function_address(symbol))
