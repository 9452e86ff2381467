"""`lancehead tune`."""

import argparse
import json
from pathlib import Path
from typing import TYPE_CHECKING

from lancehead.errors import InputError
from lancehead.lab.tuning.report import holds_openbench_lines, is_plot_of_tuning
from lancehead.lab.tuning.spsa import DEFAULT_RATE
from lancehead.ui.cli.arguments import add_encoding, real_number, whole_number
from lancehead.ui.cli.engine_arguments import (
    MAX_CONCURRENCY,
    add_option,
    add_timeout,
    interrupted_by_sigterm,
    node_count,
)
from lancehead.ui.cli.outputs import add_output, add_overwrite

if TYPE_CHECKING:
    from lancehead.lab.tuning.record import Tuning
    from lancehead.lab.tuning.tuner import Tuner

EXAMPLE = "lancehead tune --games 10000 --nodes 5000 --output search.tune --plot search.png"
DEFAULT_NODES = 5000


def configure(parser: argparse.ArgumentParser) -> None:
    task = parser.add_mutually_exclusive_group(required=True)
    add_output(task, "--output", extends=True, help="tune, and record each pair of games here")
    task.add_argument("--show", type=Path, metavar="FILE", help="report on such a file, even while it grows")
    task.add_argument("--list", action="store_true", help="show the parameters with their ranges and steps")
    _add_tuning(parser.add_argument_group("tuning"))
    _add_games(parser.add_argument_group("games"))
    add = parser.add_argument_group("running").add_argument
    add("--resume", action="store_true", help="carry on with the games in the output")
    add("--concurrency", type=whole_number(1, MAX_CONCURRENCY), metavar="N", help="default: all cores, or the cluster")
    add("--scheduler", metavar="ADDRESS", help="play on the Dask cluster with this scheduler")
    results = parser.add_argument_group("results", "An earlier plot of a tuning, or file of SPSA lines, is replaced.")
    add_output(results, "--plot", replaces=is_plot_of_tuning, help="draw each parameter's path, as PNG, SVG or PDF")
    add_output(results, "--openbench", replaces=holds_openbench_lines, help="write OpenBench's SPSA lines")
    add_overwrite(results, "let those two replace any other file")
    results.add_argument("--json", action="store_true", help="print the result as JSON")


def run(args: argparse.Namespace) -> int:
    from lancehead.engine.search.threads import core_count
    from lancehead.files.plots import check_plot
    from lancehead.files.progress import announce
    from lancehead.lab.tuning.parameters import choose_parameters
    from lancehead.lab.tuning.record import open_record, read_tuning
    from lancehead.lab.tuning.report import listing

    if args.list:
        if args.plot or args.openbench or args.json:
            raise InputError("--list only prints a table; for the starting values in other forms, tune with --games 0")
        print(listing(choose_parameters(args.parameters, dict(args.option), on_clock=not args.nodes)))
        return 0
    if args.plot:
        check_plot(args.plot)
    if args.show:
        _report(read_tuning(args.show), args)
        return 0
    tuner = _tuner_from(args)
    concurrency = args.concurrency or (None if args.scheduler else core_count())
    with interrupted_by_sigterm(), open_record(args.output, tuner.plan(), args.resume) as record:
        if record.tuning.games:
            announce(f"resuming after {record.tuning.games} games")
        try:
            tuner.play(record, args.games, concurrency, args.scheduler)
        finally:
            if record.tuning.games or not args.games:
                _report(record.tuning, args)
    return 0


def _add_tuning(group: argparse._ArgumentGroup) -> None:
    add = group.add_argument
    add("--games", type=whole_number(0, 10**7), default=10_000, metavar="N", help="in all (default: %(default)s)")
    add("--parameters", nargs="+", default=["*"], metavar="NAME", help="tune only these; * matches any letters")
    add_option(group, "--option", "both sides, which is then not tuned")
    meaning = "the share of a step that a win moves each value by at first (default: %(default)s)"
    add("--rate", type=real_number(0.0001, 1), default=DEFAULT_RATE, metavar="R", help=meaning)
    add("--seed", type=whole_number(0, 2**64), default=0, metavar="N", help="for the tosses and the openings' order")


def _add_games(group: argparse._ArgumentGroup) -> None:
    limit = group.add_mutually_exclusive_group()
    limit.add_argument("--nodes", type=node_count, metavar="N", help=f"for each move (default: {DEFAULT_NODES})")
    limit.add_argument("--tc", metavar="CLOCK", help="[MOVES/]SECONDS[+INCREMENT]")
    add_timeout(group, default=60)
    add = group.add_argument
    add("--openings", type=Path, metavar="FILE", help="EPD or PGN (default: built in)")
    add_encoding(group)
    meaning = "end a game when both sides see such a lead (default: %(default)s)"
    add("--resign", type=whole_number(1, 100_000), default=400, metavar="CP", help=meaning)
    meaning = "draw a long game when neither sees a greater lead (default: %(default)s)"
    add("--draw", type=whole_number(0, 1000), default=10, metavar="CP", help=meaning)


def _tuner_from(args: argparse.Namespace) -> "Tuner":
    from lancehead.lab.games.limits import Limit
    from lancehead.lab.games.openings import load_openings
    from lancehead.lab.games.referee import Adjudication
    from lancehead.lab.tuning.parameters import choose_parameters
    from lancehead.lab.tuning.tuner import Tuner
    from lancehead.play.clock import TimeControl

    clock = None if args.tc is None else TimeControl.parse(args.tc)
    return Tuner(
        parameters=choose_parameters(args.parameters, dict(args.option), on_clock=bool(clock)),
        rate=args.rate,
        options=tuple(args.option),
        limit=Limit(clock, nodes=None if clock else args.nodes or DEFAULT_NODES, timeout=args.timeout),
        adjudication=Adjudication(args.resign, args.draw),
        openings=load_openings(args.openings, seed=args.seed, encoding=args.encoding),
        seed=args.seed,
    )


def _report(tuning: "Tuning", args: argparse.Namespace) -> None:
    from lancehead.files.atomic import write_atomically
    from lancehead.lab.tuning import report

    if args.openbench:
        write_atomically(args.openbench, report.openbench_lines(tuning))
    if args.plot:
        from lancehead.lab.tuning.plot import plot_parameters

        plot_parameters(tuning, args.plot)
    print(json.dumps(report.as_data(tuning), indent=2) if args.json else report.summary(tuning))
