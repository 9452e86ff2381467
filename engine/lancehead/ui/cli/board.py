"""`lancehead board`: analyse, play, review and practise in the browser."""

import argparse
import threading
from contextlib import closing, suppress
from functools import partial
from pathlib import Path

from lancehead.errors import InputError
from lancehead.ui.cli.arguments import add_encoding, whole_number
from lancehead.ui.cli.engine_arguments import add_option, interrupted_by_sigterm, plies

EXAMPLE = """lancehead board
  lancehead board games.pgn --port 0 --no-browser"""
USUAL_PORT = 8064  # a browser keeps the page's settings by port


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "games", nargs="?", type=Path, metavar="FILE", help="games to review, or a file with one position"
    )
    summary = f"0 picks a free one (default: {USUAL_PORT}, if it is free)"
    parser.add_argument("--port", type=whole_number(0, 65535), metavar="N", help=summary)
    parser.add_argument("--no-browser", action="store_true", help="only print the address")
    summary = "review games this deep (default: as analyse does)"
    parser.add_argument("--depth", type=plies, metavar="PLIES", help=summary)
    add_option(parser, "--option", "the engine, such as SyzygyPath=syzygy")
    add_encoding(parser)


def run(args: argparse.Namespace) -> int:
    import webbrowser

    from chess.engine import Limit

    from lancehead.files.text import read_lines
    from lancehead.play.game_file import folder
    from lancehead.review.reviewer import DEFAULT_LIMIT
    from lancehead.ui.cli.own_engines import EngineStarter
    from lancehead.ui.web import uploads
    from lancehead.ui.web.engines import Engines, Starters, half_the_cores
    from lancehead.ui.web.server import Server, listen
    from lancehead.ui.web.store.database import Database

    def starter(defaults: dict[str, str], *, is_for_the_coach: bool) -> EngineStarter:
        options = argparse.Namespace(option=[*defaults.items(), *args.option])
        return EngineStarter(options, is_for_the_coach=is_for_the_coach)

    lines = args.games and uploads.limited(read_lines(args.games, encoding=args.encoding), args.games.name)
    try:
        listener = listen(USUAL_PORT if args.port is None else args.port)
    except InputError:
        if args.port is not None:
            raise
        listener = listen(0)
    database = Database(folder().with_name("board.sqlite"))
    starters = Starters(
        for_lines=starter({"Hash": "64", "Threads": str(half_the_cores())}, is_for_the_coach=True),
        for_coach=starter({}, is_for_the_coach=True),
        for_opponent=partial(starter({}, is_for_the_coach=False), is_on_the_clock=True),
    )
    with listener, closing(Engines(starters)) as engines, interrupted_by_sigterm():
        server = Server(listener, database, engines, Limit(depth=args.depth) if args.depth else DEFAULT_LIMIT)
        place = server.open(args.games.name, lines) if args.games else ""
        with suppress(KeyboardInterrupt):  # the usual way to end it
            print(f"The board is at {server.guard.address}{place}")
            print("Ctrl-C closes it. All is saved as you go.", flush=True)
            if not args.no_browser:  # some browsers return only when they are closed
                threading.Thread(target=webbrowser.open, args=[server.guard.ticket() + place], daemon=True).start()
            server.run()
    return 0
