"""Runs before the launcher in an executable that was built with a network, and makes `Use NNUE` start as true."""

from collections.abc import Callable

from lancehead.engine.configuration import Configuration
from lancehead.options import OPTIONS

OPTIONS["use_network"] = OPTIONS["use_network"]._replace(default=True)
_start_as_usual = Configuration.__init__


def _start_with_network(self: Configuration, on_message: Callable[[str], object]) -> None:
    _start_as_usual(self, on_message)
    self.set(OPTIONS["use_network"].name, "true")


Configuration.__init__ = _start_with_network
