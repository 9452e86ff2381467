"""The executable's first code. Lancehead starts helpers with `sys.executable`, so this also stands in for Python."""

import json
import multiprocessing
import os
import runpy
import sys
import threading
from pathlib import Path

import lancehead
from lancehead.options import OPTIONS


def settle_in() -> None:
    """Where `start.sh` has unpacked the program, which is everywhere but on Windows."""
    import unpacked

    program = Path(sys.executable).parent
    unpacked.hold(program)
    if sys.argv[1:2] == ["--started-as"]:
        del sys.argv[1:3]
        unpacked.remove_old_programs(program.parent)
    # Other engines and the browser must not get our libraries. Our own helpers then find them afresh.
    os.environ.pop("LD_LIBRARY_PATH", None)
    if users_own := os.environ.pop("LD_LIBRARY_PATH_ORIG", None):
        os.environ["LD_LIBRARY_PATH"] = users_own
    os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"


def settle_in_on_windows() -> None:
    import leftovers

    program = Path(lancehead.__file__).parent.parent
    leftovers.claim(program)
    threading.Thread(target=leftovers.remove_abandoned, args=[program.parent], daemon=True).start()


if sys.platform == "win32":
    settle_in_on_windows()
else:
    settle_in()
built_with = json.loads(Path(lancehead.__file__).with_name("data").joinpath("built_with.json").read_bytes())
OPTIONS["use_network"] = OPTIONS["use_network"]._replace(default=built_with["network"])

multiprocessing.freeze_support()  # a worker process never returns from this

match sys.argv[1:]:
    case ["-P", "-m", module, *arguments]:  # the engine of a match, or the compiler
        pass
    case ["-I", "-S", _]:
        module, arguments = "lancehead.lab.players.guard", []
    case [] if built_with["parameters"]:
        module, arguments = "lancehead", ["uci", "--parameters"]
    case arguments:
        module = "lancehead"
sys.argv[1:] = arguments
runpy.run_module(module, run_name="__main__")
