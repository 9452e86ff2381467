"""`lancehead genfens`, in the words that OpenBench uses."""

import argparse

from lancehead.ui.cli.compile import load_with_progress

EXAMPLE = "lancehead genfens 100 seed 1 book None"


def configure(parser: argparse.ArgumentParser) -> None:
    parser.usage = "%(prog)s N [seed S] [book FILE|None] [plies N]"
    summary = "how many openings; the seed (default: 0), an EPD or PGN file to start from, random plies (default: 8)"
    parser.add_argument("request", nargs="+", metavar="N ...", help=summary)


def run(args: argparse.Namespace) -> int:
    from lancehead.engine.controller import Controller
    from lancehead.engine.search.limits import Control
    from lancehead.files.progress import announce
    from lancehead.ui.uci.genfens import genfens, parse_request

    request = parse_request(" ".join(args.request).removesuffix(" quit"))
    load_with_progress()
    for line in genfens(Controller(announce), request, Control()):
        print(line, flush=True)
    return 0
