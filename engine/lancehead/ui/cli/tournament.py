"""`lancehead tournament`: a round robin or a gauntlet."""

import argparse

from lancehead.errors import InputError
from lancehead.ui.cli.contest import add_game_arguments, play, settings_from

EXAMPLE = "lancehead tournament lancehead stockfish ethereal-chess --games 100 --tc 5+0.05 --pgn games.pgn"
MAX_ENGINES = 64


def configure(parser: argparse.ArgumentParser) -> None:
    engines = parser.add_argument_group("engines", "The words lancehead and in-process are this installation.")
    engines.add_argument("engines", nargs="+", metavar="ENGINE", help="a command, with its arguments")
    engines.add_argument("--gauntlet", action="store_true", help="the first engine meets the rest, who do not meet")
    engines.add_argument("--names", nargs="+", metavar="NAME", help="what to call the engines")
    add_game_arguments(parser, engines, MAX_ENGINES)


def run(args: argparse.Namespace) -> int:
    from lancehead.lab.match.report import tournament_data, tournament_text

    if not 2 <= len(args.engines) <= MAX_ENGINES:
        raise InputError(f"a tournament needs from 2 to {MAX_ENGINES} engines")
    return play(args, settings_from(args, args.engines, args.gauntlet), tournament_text, tournament_data)
