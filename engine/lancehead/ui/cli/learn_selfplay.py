"""`lancehead learn selfplay`."""

import argparse
from pathlib import Path

from lancehead.errors import InputError
from lancehead.formats.counts import counted
from lancehead.ui.cli.arguments import whole_number
from lancehead.ui.cli.engine_arguments import (
    MAX_CONCURRENCY,
    add_limits,
    add_option,
    add_timeout,
    interrupted_by_sigterm,
)
from lancehead.ui.cli.outputs import add_output

SUMMARY = "write labelled positions from an engine's games against itself"
EXAMPLE = "lancehead learn selfplay --games 1000 --nodes 5000 --concurrency 4 --output positions.txt"
DEFAULT_NODES = 5000


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add_output(parser, "--output", extends=True, required=True, help="for the 'FEN | score | result' lines")
    add("--resume", action="store_true", help="carry on with the games in the output")
    add("--games", type=whole_number(1, 10**9), default=1000, metavar="N", help="in all (default: %(default)s)")
    add("--engine", default="lancehead", metavar="COMMAND", help="any UCI engine (default: this Lancehead)")
    add_option(parser, "--option", "the engine")
    add("--openings", type=Path, metavar="FILE", help="EPD or PGN (default: the start position)")
    add(
        "--random-plies",
        type=whole_number(0, 100),
        default=8,
        metavar="N",
        help="random half-moves after the opening (default: %(default)s)",
    )
    add("--seed", type=whole_number(0, 2**64), default=0, metavar="N", help="for the openings and the random moves")
    add("--concurrency", type=whole_number(1, MAX_CONCURRENCY), metavar="N", help="default: 1, or the whole cluster")
    add("--scheduler", metavar="ADDRESS", help="play on the Dask cluster with this scheduler")
    thinking = parser.add_argument_group(f"thinking time (default: {DEFAULT_NODES} nodes)")
    add_limits(thinking.add_mutually_exclusive_group())
    add_timeout(thinking, default=60)


def run(args: argparse.Namespace) -> int:
    from lancehead.lab.games.limits import Limit
    from lancehead.lab.players.player import EngineSpec
    from lancehead.learn.data.selfplay import SelfPlay, SelfPlaySettings
    from lancehead.learn.data.selfplay_file import open_output

    if not (args.random_plies or args.openings):
        raise InputError("with --random-plies 0 and no --openings, every game would be the same")
    nodes = None if args.time or args.depth else args.nodes or DEFAULT_NODES
    limit = Limit(seconds=args.time, depth=args.depth, nodes=nodes, timeout=args.timeout)
    engine = EngineSpec(args.engine, tuple(args.option))
    selfplay = SelfPlay(SelfPlaySettings(engine, args.games, limit, args.openings, args.random_plies, args.seed))
    with interrupted_by_sigterm(), open_output(args.output, selfplay.identity(), args.resume) as output:
        try:
            selfplay.play(output, args.concurrency, args.scheduler)
        finally:
            if output.games:
                positions, games = counted(output.positions, "position"), counted(output.games, "game")
                print(f"{args.output} holds {positions} from {games}")
    return 0
