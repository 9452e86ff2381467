"""`lancehead learn generate`."""

import argparse
from pathlib import Path

from lancehead.engine.search.threads import core_count
from lancehead.errors import InputError
from lancehead.formats.counts import counted
from lancehead.ui.cli.arguments import whole_number
from lancehead.ui.cli.compile import load_with_progress
from lancehead.ui.cli.engine_arguments import MAX_CONCURRENCY, interrupted_by_sigterm
from lancehead.ui.cli.outputs import add_output

SUMMARY = "write millions of labelled positions from quick games, played in compiled code"
EXAMPLE = "lancehead learn generate --positions 10000000 --teacher teacher.nnue --output games.records"
MAX_POSITIONS = 10**11
OWN_DEPTH, TAUGHT_DEPTH = 6, 2


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--positions", type=whole_number(1, MAX_POSITIONS), required=True, metavar="N", help="in all")
    add_output(parser, "--output", extends=True, required=True, help="for the packed positions")
    add("--resume", action="store_true", help="carry on with the games in the output")
    add("--teacher", type=Path, metavar="FILE", help="label with Stockfish 15.1's network (default: our own search)")
    add("--from-searches", action="store_true", help="take positions from inside the searches; needs --teacher")
    add("--network", metavar="FILE", help="search with this network, or 'built-in' (default: the linear evaluation)")
    add(
        "--depth",
        type=whole_number(1, 20),
        metavar="PLIES",
        help=f"of the search for each move (default: {OWN_DEPTH}, or {TAUGHT_DEPTH} with a teacher)",
    )
    add_source = parser.add_mutually_exclusive_group().add_argument
    add_source("--openings", type=Path, metavar="FILE", help="EPD or PGN (default: the built-in book)")
    add_source("--near", type=Path, nargs="+", metavar="FILE", help="stray a little from these games; needs --teacher")
    add("--seed", type=whole_number(0, 2**64), default=0, metavar="N", help="default: %(default)s")
    add("--concurrency", type=whole_number(1, MAX_CONCURRENCY), metavar="N", help="default: every core, or the cluster")
    add("--scheduler", metavar="ADDRESS", help="play on the Dask cluster with this scheduler")


def run(args: argparse.Namespace) -> int:
    from lancehead.engine.evaluation.network_file import network_path
    from lancehead.lab.games.openings import load_openings
    from lancehead.learn.data.generate import Recipe, generate, identity
    from lancehead.learn.data.layouts import PAGED, PLAIN
    from lancehead.learn.data.record_file import open_writer
    from lancehead.learn.data.starts import RealGames
    from lancehead.learn.data.teacher import read_teacher

    if (args.from_searches or args.near) and not args.teacher:
        flag = "--near" if args.near else "--from-searches"
        raise InputError(f"{flag} needs --teacher: our own search has no score for most of those positions")
    if args.teacher:
        read_teacher(args.teacher)  # a bad file is refused before anything starts
    depth = args.depth or (TAUGHT_DEPTH if args.teacher else OWN_DEPTH)
    teacher, network = args.teacher and args.teacher.absolute(), args.network and network_path(args.network)
    recipe = Recipe(args.seed, depth, teacher, network, args.from_searches)
    openings = load_openings(args.openings, seed=args.seed) if args.openings else None
    if args.near:
        load_with_progress()  # to read the games; otherwise a refused output need not wait for a compile
    source = RealGames(args.near) if args.near else openings
    concurrency = args.concurrency or (None if args.scheduler else core_count())
    layout = PAGED if args.from_searches else PLAIN  # those are wanted by the billion
    with interrupted_by_sigterm(), open_writer(args.output, layout, identity(recipe, source), args.resume) as output:
        load_with_progress()
        try:
            generate(output, args.positions, recipe, source, concurrency, args.scheduler)
        finally:
            if output.positions:
                positions, games = counted(output.positions, "position"), counted(output.games, "game")
                print(f"{args.output} holds {positions} from {games}")
    return 0
