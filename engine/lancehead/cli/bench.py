"""`lancehead bench`: the node count is a signature of the search and evaluation, the same on every machine."""

import argparse
import sys
from pathlib import Path

from lancehead.cli.arguments import whole_number
from lancehead.cli.compile import load_with_progress

EXAMPLE = "lancehead bench"
POSITIONS = Path(__file__).parent.parent / "data" / "bench.epd"


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--depth", type=whole_number(1, 100), default=19, metavar="N", help="default: %(default)s")


def run(args: argparse.Namespace) -> int:
    from lancehead.engine.controller import Controller
    from lancehead.formats.epd import read_epd
    from lancehead.search.limits import Control, Limits
    from lancehead.search.reports import Effort, Listener

    load_with_progress()
    controller = Controller(lambda text: print(text, file=sys.stderr))
    seconds, nodes = 0.0, 0
    for record in read_epd(POSITIONS):
        controller.new_game()
        [line], effort = controller.search(record.board, Limits(depth=args.depth), Control(), Listener())
        print(f"{record.name:<32} {record.board.san(line.moves[0]):<7} {effort.nodes:>10}", flush=True)
        seconds, nodes = seconds + effort.seconds, nodes + effort.nodes
    print(f"{nodes} nodes {Effort(seconds, nodes).nodes_per_second} nps")
    return 0
