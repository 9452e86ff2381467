"""`lancehead bench`: the node count is a signature of the search and evaluation, the same on every machine."""

import argparse
import sys

from lancehead.engine.bench import DEFAULT_DEPTH, bench
from lancehead.engine.controller import Controller
from lancehead.engine.search.limits import Control
from lancehead.ui.cli.arguments import whole_number
from lancehead.ui.cli.compile import load_with_progress
from lancehead.ui.cli.engine_arguments import add_option

EXAMPLE = "lancehead bench 12 --option use_null_move=false"


def configure(parser: argparse.ArgumentParser) -> None:
    depths, plies = parser.add_mutually_exclusive_group(), whole_number(1, 100)
    depths.add_argument("plies", nargs="?", type=plies, metavar="DEPTH", help=f"default: {DEFAULT_DEPTH}")
    depths.add_argument("--depth", type=plies, metavar="N", help="the same as DEPTH")
    add_option(parser, "--option", "the engine, or a parameter of its search")


def run(args: argparse.Namespace) -> int:
    load_with_progress()
    controller = Controller(lambda text: print(f"lancehead: {text}", file=sys.stderr))
    for name, value in args.option:
        controller.set_option(name, value)
    for line in bench(controller, args.plies or args.depth or DEFAULT_DEPTH, Control()):
        print(line, flush=True)
    return 0
