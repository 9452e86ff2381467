"""Runs before the launcher in an executable that was built with a network, and makes `Use NNUE` start as true."""

from lancehead.options import OPTIONS

OPTIONS["use_network"] = OPTIONS["use_network"]._replace(default=True)
