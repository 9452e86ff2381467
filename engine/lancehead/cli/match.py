"""`lancehead match`: games between two UCI engines."""

import argparse
import json
from pathlib import Path
from typing import TYPE_CHECKING

from lancehead.cli.arguments import add_encoding, real_number, whole_number
from lancehead.cli.engine_arguments import MAX_CONCURRENCY, add_limits, add_option, add_timeout, interrupted_by_sigterm
from lancehead.errors import InputError

if TYPE_CHECKING:
    from lancehead.match.runner import MatchSettings

EXAMPLE = "lancehead match lancehead stockfish --games 200 --tc 5+0.05 --option Hash=16 --pgn games.pgn"
DEFAULT_TC = "5+0.05"
DEFAULT_GAMES = 100
DEFAULT_SPRT_GAMES = 100_000


def configure(parser: argparse.ArgumentParser) -> None:
    engines = parser.add_argument_group("engines")
    engines.add_argument("engine1", metavar="ENGINE1", help="the engine to rate: a command, with its arguments")
    engines.add_argument("engine2", metavar="ENGINE2", help="its opponent; the word lancehead is this installation")
    add_option(engines, "--option", "both engines")
    add_option(engines, "--option1", "the first engine")
    add_option(engines, "--option2", "the second engine")
    engines.add_argument("--names", nargs=2, metavar=("NAME1", "NAME2"), help="what to call the engines")

    thinking = parser.add_argument_group("thinking time")
    limits = thinking.add_mutually_exclusive_group()
    limits.add_argument("--tc", metavar="CLOCK", help=f"[MOVES/]SECONDS[+INCREMENT] (default: {DEFAULT_TC})")
    add_limits(limits)
    thinking.add_argument(
        "--margin", type=real_number(0, 3600), default=0.0, metavar="SECONDS", help="forgive a move this late"
    )
    add_timeout(thinking, default=60)

    games = parser.add_argument_group("games")
    games.add_argument(
        "--games",
        type=whole_number(1, 10**8),
        metavar="N",
        help=f"how many to play (default: {DEFAULT_GAMES}, or at most {DEFAULT_SPRT_GAMES} with --sprt)",
    )
    games.add_argument(
        "--sprt",
        nargs=2,
        type=real_number(-1000, 1000),
        metavar=("ELO0", "ELO1"),
        help="stop once it is clear which of these leads, in logistic Elo, fits better",
    )
    games.add_argument("--openings", type=Path, metavar="FILE", help="EPD or PGN (default: built-in openings)")
    add_encoding(games)
    games.add_argument("--seed", type=whole_number(0, 2**64), default=0, metavar="N", help="for the openings' order")
    games.add_argument("--chess960", action="store_true", help="play Chess960")

    endings = parser.add_argument_group("adjudication")
    endings.add_argument(
        "--resign", type=whole_number(1, 100_000), metavar="CP", help="end a game when both engines see such a lead"
    )
    endings.add_argument(
        "--draw", type=whole_number(0, 1000), metavar="CP", help="draw a long game when neither sees a greater lead"
    )
    endings.add_argument("--syzygy", metavar="FOLDER", help="end a game when it reaches these tablebases")

    run = parser.add_argument_group("running")
    run.add_argument("--pgn", type=Path, metavar="FILE", help="save each game here as it ends")
    run.add_argument("--resume", action="store_true", help="carry on with the match in the PGN file")
    run.add_argument("--json", action="store_true", help="print the summary as JSON")
    run.add_argument(
        "--concurrency",
        type=whole_number(1, MAX_CONCURRENCY),
        metavar="N",
        help="games at a time (default: 1, or as many as the cluster has threads)",
    )
    run.add_argument("--scheduler", metavar="ADDRESS", help="play on the Dask cluster with this scheduler")


def run(args: argparse.Namespace) -> int:
    from lancehead.match.report import summary_data, summary_text
    from lancehead.match.runner import Match

    if args.resume and not args.pgn:
        raise InputError("--resume needs the --pgn file of the match")
    settings = _settings(args)
    match = Match(settings)
    try:
        with interrupted_by_sigterm():
            match.play(args.pgn, args.resume, args.concurrency, args.scheduler)
    finally:
        if match.tally.games:
            summary = match.tally, settings.sprt
            print(json.dumps(summary_data(*summary), indent=2) if args.json else summary_text(*summary))
    return 0


def _settings(args: argparse.Namespace) -> "MatchSettings":
    from lancehead.games.limits import Limit, TimeControl
    from lancehead.games.referee import Adjudication
    from lancehead.match.runner import MatchSettings
    from lancehead.match.statistics import Sprt
    from lancehead.players.player import EngineSpec

    if args.sprt and args.sprt[0] >= args.sprt[1]:
        raise InputError("--sprt needs ELO0 to be less than ELO1")
    clock = None
    if not (args.time or args.depth or args.nodes):
        clock = TimeControl.parse(DEFAULT_TC if args.tc is None else args.tc)
    return MatchSettings(
        engines=(
            EngineSpec(args.engine1, (*args.option, *args.option1), seat=0),
            EngineSpec(args.engine2, (*args.option, *args.option2), seat=1),
        ),
        games=args.games or (DEFAULT_SPRT_GAMES if args.sprt else DEFAULT_GAMES),
        limit=Limit(clock, args.time, args.depth, args.nodes, args.margin, args.timeout),
        adjudication=Adjudication(args.resign, args.draw, args.syzygy),
        openings=args.openings,
        encoding=args.encoding,
        chess960=args.chess960,
        seed=args.seed,
        sprt=Sprt(*args.sprt) if args.sprt else None,
        names=tuple(args.names) if args.names else None,
    )
