"""Compiles a few functions without the engine, which takes a fraction of a second."""

from unittest.mock import patch

from lancehead.compiled.jit import Entry
from lancehead.compiled.target import this_processor
from lancehead.compiled.toolchain.build import build_for
from lancehead.native import machine_code

_loaded = []  # machine code lives only as long as the function that finds its addresses


def object_code(*functions, processor=None):
    return next(build_for([processor or this_processor()], functions, lambda fraction: None))


def build(*functions, processor=None):
    """Makes the entries among them callable, and leaves the engine's alone. List whatever they call, too."""
    with patch.object(Entry, "address_of"):
        machine_code.install(object_code(*functions, processor=processor))
        _loaded.append(Entry.address_of)
        assert all(function._machine_code for function in functions if isinstance(function, Entry))
