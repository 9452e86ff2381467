"""`lancehead uci`, which is also what `lancehead` alone does."""

import argparse
import sys

from lancehead.ui.uci.loop import UciLoop
from lancehead.ui.uci.output import Output

EXAMPLE = "lancehead"


def configure(parser: argparse.ArgumentParser) -> None:
    parser.description = f"{parser.description} Once it runs, type help for its commands."
    parser.add_argument(
        "--parameters",
        action="store_true",
        help="list the search's parameters as options, for tuners and match runners",
    )


def run(args: argparse.Namespace) -> int:
    sys.setswitchinterval(0.001)  # `stop` must get a turn even while the textbook search is running
    extra_options = []
    if args.parameters:
        from lancehead.engine.search.parameters import PARAMETERS

        extra_options = PARAMETERS
    UciLoop(Output(sys.stdout.buffer), extra_options).run(sys.stdin.buffer)
    return 0
