"""`lancehead match`: games between two UCI engines."""

import argparse

from lancehead.ui.cli.contest import add_game_arguments, play, settings_from

EXAMPLE = "lancehead match lancehead stockfish --games 200 --tc 5+0.05 --option Hash=16 --pgn games.pgn"


def configure(parser: argparse.ArgumentParser) -> None:
    engines = parser.add_argument_group("engines", "The words lancehead and in-process are this installation.")
    engines.add_argument("engine1", metavar="ENGINE1", help="the engine to rate: a command, with its arguments")
    engines.add_argument("engine2", metavar="ENGINE2", help="its opponent")
    engines.add_argument("--names", nargs=2, metavar=("NAME1", "NAME2"), help="what to call the engines")
    add_game_arguments(parser, engines, most_engines=2)


def run(args: argparse.Namespace) -> int:
    from lancehead.lab.match.report import match_data, match_text

    return play(args, settings_from(args, [args.engine1, args.engine2]), match_text, match_data)
