"""`lancehead solve`: how many positions of a test suite an engine gets right."""

import argparse
import json
from pathlib import Path
from typing import TYPE_CHECKING

from lancehead.ui.cli.arguments import add_encoding, whole_number
from lancehead.ui.cli.engine_arguments import (
    MAX_CONCURRENCY,
    add_limits,
    add_option,
    add_timeout,
    interrupted_by_sigterm,
)

if TYPE_CHECKING:
    from lancehead.lab.suites.solving import Attempt

EXAMPLE = "lancehead solve wac.epd --time 0.1"
DEFAULT_SECONDS = 1.0
JSON_VERSION = 1


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "suite",
        type=Path,
        metavar="SUITE",
        help="EPD with bm, am or dm, or - for standard input; without a limit, each position gets a second",
    )
    add_encoding(parser)
    add_limits(parser.add_mutually_exclusive_group())
    add_timeout(parser, default=600)
    parser.add_argument(
        "--engine", default="lancehead", metavar="COMMAND", help="any UCI engine, or in-process (default: lancehead)"
    )
    add_option(parser, "--option", "the engine")
    parser.add_argument("--chess960", action="store_true", help="read the positions as Chess960")
    parser.add_argument(
        "--concurrency", type=whole_number(1, MAX_CONCURRENCY), metavar="N", help="positions at a time (default: 1)"
    )
    parser.add_argument("--json", action="store_true", help="print the results as JSON")


def run(args: argparse.Namespace) -> int:
    from lancehead.files.progress import progress_bar
    from lancehead.lab.games.limits import Limit
    from lancehead.lab.players.player import EngineSpec
    from lancehead.lab.players.workers import running
    from lancehead.lab.suites.solving import attempt, read_suite

    problems = read_suite(args.suite, args.chess960, args.encoding)
    engine = EngineSpec(args.engine, tuple(args.option))
    seconds = None if args.depth or args.nodes else args.time or DEFAULT_SECONDS
    limit = Limit(seconds=seconds, depth=args.depth, nodes=args.nodes, timeout=args.timeout)
    attempts: list[Attempt] = []
    solved = 0
    try:
        with (
            interrupted_by_sigterm(),
            progress_bar(len(problems), "position") as bar,
            running(attempt, ((engine, limit, problem) for problem in problems), args.concurrency) as results,
        ):
            for result in results:
                attempts.append(result)
                solved += result.solved
                bar.set_postfix_str(f"{solved} solved", refresh=False)
                bar.update()
    finally:
        if attempts:
            print(_report(sorted(attempts, key=lambda result: result.problem.line), str(limit), args.json))
    return 0


def _report(attempts: "list[Attempt]", limit: str, as_json: bool) -> str:
    solved = sum(result.solved for result in attempts)
    missed = len(attempts) - solved
    if as_json:
        totals = {"version": JSON_VERSION, "limit": limit, "solved": solved, "missed": missed}
        return json.dumps({**totals, "positions": [result.data() for result in attempts]}, indent=2)
    total = f"Solved {solved} of {len(attempts)} ({solved / len(attempts):.1%}) and missed {missed}, at {limit}"
    return "\n".join([*(result.text() for result in attempts), total])
