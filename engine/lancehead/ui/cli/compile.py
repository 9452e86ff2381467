"""`lancehead compile`, and the progress bar that other commands show when they find the cache empty."""

import argparse
import sys
from collections.abc import Callable

EXAMPLE = "lancehead compile"


def configure(parser: argparse.ArgumentParser) -> None:
    parser.description = f"{parser.description} LANCEHEAD_CACHE_DIR chooses where the result is kept."


def run(args: argparse.Namespace) -> int:
    """A wheel's code for a whole family of processors does not count: code for this one is a little faster."""
    from lancehead.native import cache, machine_code

    if cache.read(cache.EMBEDDED):
        print("The compiled engine is inside this program")
        return 0
    if not cache.read(cache.preferred_folder()):
        _with_progress(machine_code.native_code)
    for folder in cache.folders():
        if cache.read(folder):
            print(f"The compiled engine is in {cache.code_path(folder)}")
            return 0
    print("lancehead: there is no folder to keep the compiled engine in", file=sys.stderr)
    return 1


def load_with_progress() -> None:
    """Make the compiled code ready to call."""
    from lancehead.native import machine_code

    if not machine_code.load_if_cached():
        _with_progress(machine_code.load)


def _with_progress(compile_engine: Callable[..., object]) -> None:
    from lancehead.files.progress import announce
    from lancehead.ui.progress import percent_bar

    with percent_bar("Compiling, once only") as bar:
        compile_engine(on_progress=lambda fraction: bar.update(round(100 * fraction) - bar.n), on_message=announce)
        bar.update(100 - bar.n)
