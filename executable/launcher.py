"""The executable's first code. Lancehead starts helpers with `sys.executable`, so this also stands in for Python."""

import multiprocessing
import runpy
import sys

multiprocessing.freeze_support()  # a worker process never returns from this

match sys.argv[1:]:
    case ["-P", "-m", module, *arguments]:  # the engine of a match, or the compiler
        pass
    case ["-I", "-S", _]:
        module, arguments = "lancehead.lab.players.guard", []
    case arguments:
        module = "lancehead"
sys.argv[1:] = arguments
runpy.run_module(module, run_name="__main__")
