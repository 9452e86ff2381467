"""What `match` and `tournament` share, which is all but how the engines are listed and the result is shown."""

import argparse
import json
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from lancehead.errors import InputError
from lancehead.ui.cli.arguments import add_encoding, real_number, whole_number
from lancehead.ui.cli.engine_arguments import (
    MAX_CONCURRENCY,
    add_limits,
    add_option,
    add_timeout,
    interrupted_by_sigterm,
    node_count,
    plies,
    seconds,
    uci_option,
)
from lancehead.ui.cli.outputs import add_output

if TYPE_CHECKING:
    from lancehead.lab.games.limits import Limit
    from lancehead.lab.match.settings import Settings
    from lancehead.lab.match.tally import Tally
    from lancehead.lab.ratings.sprt import Sprt

DEFAULT_TC = "5+0.05"
DEFAULT_GAMES = 100
DEFAULT_SPRT_GAMES = 100_000
_LIMITS = ("tc", "time", "depth", "nodes")
_FOR_ONE_ENGINE: dict[str, dict[str, Any]] = {
    "option": {"type": uci_option, "action": "append", "metavar": "NAME=VALUE"},
    "tc": {"metavar": "CLOCK"},
    "time": {"type": seconds, "metavar": "SECONDS"},
    "depth": {"type": plies, "metavar": "PLIES"},
    "nodes": {"type": node_count, "metavar": "N"},
    "ponder": {"action": "store_true", "default": None},
}


def add_game_arguments(parser: argparse.ArgumentParser, engines: argparse._ArgumentGroup, most_engines: int) -> None:
    add_option(engines, "--option", "every engine")
    _add_thinking(parser)
    alone = parser.add_argument_group("for one engine", "The number is the engine's place, from 1.")
    for number in range(1, most_engines + 1):
        for name, details in _FOR_ONE_ENGINE.items():
            summary = f"--{name} for engine {number} alone" if number <= 2 else argparse.SUPPRESS
            alone.add_argument(f"--{name}{number}", help=summary, **details)
    _add_games(parser)
    _add_adjudication(parser)
    _add_running(parser)


def play(
    args: argparse.Namespace, settings: "Settings", text: "Callable[[Tally], str]", data: "Callable[[Tally], object]"
) -> int:
    """Play the games, and print the result however they end."""
    from lancehead.lab.match.runner import Runner

    runner = Runner(settings)
    try:
        with interrupted_by_sigterm():
            runner.play(args.pgn, args.resume, args.concurrency, args.scheduler)
    finally:
        if runner.tally.table.games:
            print(json.dumps(data(runner.tally), indent=2) if args.json else text(runner.tally))
    return 0


def settings_from(args: argparse.Namespace, commands: Sequence[str], gauntlet: bool = False) -> "Settings":
    from lancehead.lab.games.referee import Adjudication
    from lancehead.lab.match.schedule import Schedule
    from lancehead.lab.match.settings import Settings
    from lancehead.lab.players.player import EngineSpec

    if args.resume and not args.pgn:
        raise InputError("--resume needs the --pgn file of the games so far")
    if args.names and len(args.names) != len(commands):
        raise InputError(f"--names needs {len(commands)} names, one for each engine")
    own = _for_each_engine(args, len(commands))
    return Settings(
        engines=tuple(
            EngineSpec(
                command, (*args.option, *own[seat].get("option", ())), seat, args.ponder or "ponder" in own[seat]
            )
            for seat, command in enumerate(commands)
        ),
        limits=tuple(_limit(args, given, number) for number, given in enumerate(own, 1)),
        names=tuple(args.names) if args.names else None,
        schedule=Schedule(len(commands), args.games or (DEFAULT_SPRT_GAMES if args.sprt else DEFAULT_GAMES), gauntlet),
        adjudication=Adjudication(args.resign, args.draw, args.syzygy),
        sprt=_sprt(args),
        openings=args.openings,
        encoding=args.encoding,
        chess960=args.chess960 or args.double_chess960,
        double_chess960=args.double_chess960,
        seed=args.seed,
    )


def _add_thinking(parser: argparse.ArgumentParser) -> None:
    thinking = parser.add_argument_group("thinking time")
    limits = thinking.add_mutually_exclusive_group()
    limits.add_argument("--tc", metavar="CLOCK", help=f"[MOVES/]SECONDS[+INCREMENT] (default: {DEFAULT_TC})")
    add_limits(limits)
    thinking.add_argument(
        "--margin", type=real_number(0, 3600), default=0.0, metavar="SECONDS", help="forgive a move this late"
    )
    add_timeout(thinking, default=60)
    thinking.add_argument("--ponder", action="store_true", help="let the engines think in each other's time")


def _add_games(parser: argparse.ArgumentParser) -> None:
    games = parser.add_argument_group("games")
    games.add_argument(
        "--games",
        type=whole_number(1, 10**8),
        metavar="N",
        help=f"for each pairing (default: {DEFAULT_GAMES}, or at most {DEFAULT_SPRT_GAMES} with --sprt)",
    )
    games.add_argument(
        "--sprt",
        nargs=2,
        type=real_number(-1000, 1000),
        metavar=("ELO0", "ELO1"),
        help="stop once it is clear which of these leads fits better",
    )
    games.add_argument(
        "--sprt-model",
        type=lambda word: word.replace("ized", "ised"),
        choices=("logistic", "normalised"),
        help="the kind of Elo that those leads are in (default: logistic)",
    )
    games.add_argument(
        "--openings", type=Path, metavar="FILE", help="EPD or PGN, or - for standard input (default: built in)"
    )
    add_encoding(games)
    games.add_argument("--seed", type=whole_number(0, 2**64), default=0, metavar="N", help="for the openings' order")
    games.add_argument("--chess960", action="store_true", help="play Chess960")
    games.add_argument("--double-chess960", action="store_true", help="the same, with each side shuffled on its own")


def _add_adjudication(parser: argparse.ArgumentParser) -> None:
    endings = parser.add_argument_group("adjudication")
    endings.add_argument(
        "--resign", type=whole_number(1, 100_000), metavar="CP", help="end a game when both engines see such a lead"
    )
    endings.add_argument(
        "--draw", type=whole_number(0, 1000), metavar="CP", help="draw a long game when neither sees a greater lead"
    )
    endings.add_argument("--syzygy", metavar="FOLDER", help="end a game when it reaches these tablebases")


def _add_running(parser: argparse.ArgumentParser) -> None:
    run = parser.add_argument_group("running")
    add_output(run, "--pgn", extends=True, help="save each game here as it ends")
    run.add_argument("--resume", action="store_true", help="carry on with the games in the PGN file")
    run.add_argument("--json", action="store_true", help="print the summary as JSON")
    run.add_argument(
        "--concurrency",
        type=whole_number(1, MAX_CONCURRENCY),
        metavar="N",
        help="games at a time (default: 1, or as many as the cluster has threads)",
    )
    run.add_argument("--scheduler", metavar="ADDRESS", help="play on the Dask cluster with this scheduler")


def _for_each_engine(args: argparse.Namespace, engines: int) -> list[dict[str, Any]]:
    """The numbered flags that were given, without their numbers."""
    own: list[dict[str, Any]] = [{} for _ in range(engines)]
    for flag, value in vars(args).items():
        name = flag.rstrip("0123456789")
        if name in _FOR_ONE_ENGINE and name != flag and value is not None:
            if (number := int(flag.removeprefix(name))) > engines:
                raise InputError(f"--{flag}: there are only {engines} engines")
            own[number - 1][name] = value
    return own


def _limit(args: argparse.Namespace, own: dict[str, Any], number: int) -> "Limit":
    from lancehead.lab.games.limits import Limit
    from lancehead.play.clock import TimeControl

    if len(flags := [f"--{name}{number}" for name in _LIMITS if name in own]) > 1:
        raise InputError(f"an engine takes one limit, not {' and '.join(flags)}")
    tc, time, depth, nodes = map((own if flags else vars(args)).get, _LIMITS)
    clock = None if time or depth or nodes else TimeControl.parse(DEFAULT_TC if tc is None else tc)
    return Limit(clock, time, depth, nodes, args.margin, args.timeout)


def _sprt(args: argparse.Namespace) -> "Sprt | None":
    from lancehead.lab.ratings.sprt import MAX_NORMALISED_ELO, Sprt

    if not args.sprt:
        if args.sprt_model:
            raise InputError("--sprt-model needs --sprt")
        return None
    sprt = Sprt(args.sprt[0], args.sprt[1], normalised=args.sprt_model == "normalised")
    if sprt.elo0 >= sprt.elo1:
        raise InputError("--sprt needs ELO0 to be less than ELO1")
    if sprt.normalised and max(-sprt.elo0, sprt.elo1) > MAX_NORMALISED_ELO:
        raise InputError(f"--sprt takes normalised leads from -{MAX_NORMALISED_ELO} to {MAX_NORMALISED_ELO}")
    return sprt
