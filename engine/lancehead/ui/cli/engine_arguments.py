"""What the commands that drive other UCI engines have in common."""

import argparse
import signal
from collections.abc import Iterator
from contextlib import contextmanager

from lancehead.ui.cli.arguments import real_number, whole_number

MAX_CONCURRENCY = 4096
seconds = real_number(0.001, 1_000_000)
plies = whole_number(1, 255)
node_count = whole_number(1, 10**15)


def add_limits(group: argparse._MutuallyExclusiveGroup) -> None:
    group.add_argument("--time", type=seconds, metavar="SECONDS", help="search each position for this long")
    group.add_argument("--depth", type=plies, metavar="PLIES", help="search each position this deep")
    group.add_argument("--nodes", type=node_count, metavar="N", help="search this many nodes a position")


def add_timeout(parser: argparse._ActionsContainer, default: int) -> None:
    summary = f"with --depth or --nodes, an engine that searches longer has hung (default: {default})"
    parser.add_argument("--timeout", type=seconds, default=default, metavar="SECONDS", help=summary)


def add_option(parser: argparse._ActionsContainer, flag: str, whose: str) -> None:
    summary = f"set a UCI option of {whose}; may be repeated"
    parser.add_argument(flag, type=uci_option, action="append", default=[], metavar="NAME=VALUE", help=summary)


@contextmanager
def interrupted_by_sigterm() -> Iterator[None]:
    """Treat `kill` like Ctrl-C, so that the results so far are still printed."""
    handler = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, handler)


def uci_option(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not equals or not name.strip() or not text.isprintable():
        raise argparse.ArgumentTypeError(f"{text!r} is not NAME=VALUE, as in Hash=64")
    return name.strip(), value.strip()
