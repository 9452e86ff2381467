"""`lancehead play`: a game against the engine in the terminal."""

import argparse
from typing import TYPE_CHECKING

from lancehead.errors import InputError
from lancehead.options import OPTIONS, is_same_name
from lancehead.ui.cli.arguments import add_encoding, whole_number
from lancehead.ui.cli.engine_arguments import add_option, interrupted_by_sigterm
from lancehead.ui.cli.outputs import add_output

if TYPE_CHECKING:
    from lancehead.play.game import Game
    from lancehead.play.game_file import GameFile

EXAMPLE = """lancehead play --elo 1200 --coach
  lancehead play --black --chess960 --tc 5:00+3 --pgn games.pgn
  lancehead play --option "Use NNUE=true" --option Threads=2
  lancehead play --resume"""
_ANY_POSITION = -1


def configure(parser: argparse.ArgumentParser) -> None:
    sides, elo = parser.add_mutually_exclusive_group(), OPTIONS["elo"]
    summary = "play White (default: the side to move)"
    sides.add_argument("--white", dest="person", action="store_const", const=True, help=summary)
    sides.add_argument("--black", dest="person", action="store_const", const=False, help="play Black")
    summary = f"the engine's level, from {elo.low} to {elo.high} (default: full strength)"
    parser.add_argument("--elo", type=whole_number(elo.low, elo.high), metavar="N", help=summary)
    parser.add_argument("--tc", help="[MOVES/][MINUTES:]SECONDS[+INCREMENT], as in 5:00+3 (default: no clocks)")
    parser.add_argument("--coach", action="store_true", help="warn before you play a mistake or a blunder")
    parser.add_argument("--fen", help="start from this position")
    summary = "play Chess960, from position N or a random one"
    parser.add_argument(
        "--chess960", nargs="?", type=whole_number(0, 959), const=_ANY_POSITION, metavar="N", help=summary
    )
    parser.add_argument("--letters", action="store_true", help="draw the pieces as letters, not figurines")
    add_option(parser, "--option", "the opponent and the coach")
    saving = parser.add_argument_group("saving (after every move; without --pgn, in your user data folder)")
    add_output(saving, "--pgn", extends=True, help="add the game to this file, or resume its last one")
    add_encoding(saving)
    which = saving.add_mutually_exclusive_group()
    which.add_argument("--resume", action="store_true", help="go on with the last unfinished game")
    which.add_argument("--new", action="store_true", help="begin a new game even if the file's last is unfinished")


def run(args: argparse.Namespace) -> int:
    from lancehead.files.outputs import Output, claim
    from lancehead.play.advice import Adviser
    from lancehead.play.keeper import Keeper
    from lancehead.play.opponent import Opponent
    from lancehead.play.sitting import Sitting
    from lancehead.ui.cli.own_engines import EngineStarter, option_value
    from lancehead.ui.terminal.console import Console
    from lancehead.ui.terminal.farewell import take_leave
    from lancehead.ui.terminal.session import Session

    for name, _ in args.option:
        if any(is_same_name(name, OPTIONS[setting].name) for setting in ("elo", "limit_strength")):
            raise InputError(f"set the level with --elo, not with --option {name}")
    game, file = _open_game(args)
    with (
        claim([] if args.pgn else [Output(file.path, may_exist=True)]),  # a named file has been claimed already
        interrupted_by_sigterm(),
        EngineStarter(args, is_for_the_coach=False)(is_on_the_clock=True) as player,
        EngineStarter(args, is_for_the_coach=True)() as helper,
    ):
        console, opponent = Console(args.letters), Opponent(player, uses_book=option_value(args, "own_book") != 0)
        keeper = Keeper(game, file, console.warn)
        try:
            Session(Sitting(game, opponent, Adviser(helper), keeper.save, args.coach), console).run()
        finally:
            take_leave(game, keeper, console, _unsaved_flags(args))
    return 0


def _open_game(args: argparse.Namespace) -> "tuple[Game, GameFile]":
    from lancehead.play.choosing import Wishes, choose_game
    from lancehead.play.clock import TimeControl
    from lancehead.play.game_file import GameFile

    number = None if args.chess960 == _ANY_POSITION else args.chess960
    if number is not None and args.fen is not None:
        raise InputError("give either --fen or the number of a Chess960 position")
    control = None if args.tc is None else TimeControl.parse(args.tc)
    wishes = Wishes(args.person, args.elo, control, args.fen, args.chess960 is not None, number, args.new)
    if args.pgn:
        file = GameFile(args.pgn, args.encoding)
    else:
        file = GameFile.last_unfinished() if args.resume else GameFile.fresh()
    if args.resume and not file.unfinished:
        raise InputError(f"{file.path}: there is no unfinished game to resume")
    return choose_game(file, wishes), file


def _unsaved_flags(args: argparse.Namespace) -> list[str]:
    """What resuming must be told again. Options can name files to write, so no game file may set them."""
    options = [word for name, value in args.option for word in ("--option", f"{name}={value}")]
    return [*options, *(["--encoding", args.encoding] if args.encoding else []), *(["--coach"] if args.coach else [])]
