"""`lancehead book`: builds a Polyglot book from games, or lists a position's book moves."""

import argparse
from pathlib import Path
from typing import TYPE_CHECKING

from lancehead.errors import InputError
from lancehead.formats.counts import counted
from lancehead.ui.cli.arguments import add_encoding, player_name, whole_number
from lancehead.ui.cli.outputs import add_output, add_overwrite

if TYPE_CHECKING:
    from lancehead.engine.probes.book.builder import BookBuilder

BUILD_EXAMPLE = "lancehead book build games.pgn --output my.bin --depth 20 --min-games 3"
SHOW_EXAMPLE = "lancehead book show --book my.bin --moves e4 c5"
EXAMPLE = f"{BUILD_EXAMPLE}\n  {SHOW_EXAMPLE}"


def configure(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(metavar="ACTION", dest="action", required=True)

    def add_action(name: str, summary: str, example: str) -> argparse.ArgumentParser:
        return actions.add_parser(
            name,
            help=summary,
            description=f"{summary[0].upper()}{summary[1:]}.",
            epilog=f"example:\n  {example}",
            formatter_class=parser.formatter_class,
        )

    build = add_action("build", "make a book from games, weighted by their results", BUILD_EXAMPLE)
    build.add_argument("games", type=Path, nargs="+", metavar="GAMES.pgn", help="PGN files, or - for standard input")
    add_output(build, "--output", replaces=_is_book, required=True, help="the book to write; it replaces only a book")
    add_overwrite(build, "replace a file that is not a book")
    for flag, low, high, default, meaning in (
        ("--depth", 1, 1000, 24, "take this many plies of each game"),
        ("--min-games", 1, 10**9, 1, "keep moves played in at least this many games"),
        ("--min-rating", 0, 9999, 0, "take games in which both players are rated at least this"),
    ):
        text = f"{meaning} (default: {default})"
        build.add_argument(flag, type=whole_number(low, high), default=default, metavar="N", help=text)
    text = "take only this player's games, and weigh their moves by how often they play them"
    build.add_argument("--player", type=player_name, metavar="NAME", help=text)
    text = "take only the games in which --player had this colour, with the replies to their moves"
    build.add_argument("--color", "--colour", type=str.lower, choices=("white", "black"), help=text)
    add_encoding(build)

    show = add_action("show", "list a position's book moves", SHOW_EXAMPLE)
    show.add_argument("fen", nargs="*", metavar="FEN", help="the position (default: the starting position)")
    show.add_argument("--book", type=Path, metavar="FILE", help="a Polyglot book (default: the built-in one)")
    show.add_argument("--moves", nargs="+", default=[], metavar="MOVE", help="moves to play first, in SAN or UCI")


def run(args: argparse.Namespace) -> int:
    return _build(args) if args.action == "build" else _show(args)


def _is_book(path: Path) -> bool:
    from lancehead.engine.probes.book.polyglot import BookFile

    with path.open("rb") as file:
        return not BookFile(file).fault()


def _build(args: argparse.Namespace) -> int:
    from lancehead.files.atomic import replacing

    if args.color and not args.player:
        raise InputError("--color needs --player")
    if args.output.suffix.lower() == ".pgn":
        raise InputError(f"{args.output}: this names a file of games; give the book a name of its own, such as my.bin")
    with replacing(args.output) as output:
        builder = _read_games(args)
        summary = "games: " + ", ".join(f"{count:,} {fate}" for fate, count in builder.games.items())
        size = builder.tally.write_book(output, args.min_games)
        if not size.moves:
            is_rare = builder.games["used"] and args.min_games > 1
            hint = f"; no move is in {args.min_games} of them" if is_rare else builder.other_players.suggestion()
            raise InputError(f"{args.output} was not written, as it would hold no moves ({summary}{hint})")
    print(f"{args.output}: {counted(size.moves, 'move')} in {counted(size.positions, 'position')} ({summary})")
    return 0


def _read_games(args: argparse.Namespace) -> "BookBuilder":
    from lancehead.engine.probes.book.builder import BookBuilder, Opponent
    from lancehead.files.progress import announce, reading_bar
    from lancehead.files.text import read_lines
    from lancehead.formats.pgn.games import BrokenGame, parse_games
    from lancehead.ui.cli.compile import load_with_progress

    load_with_progress()
    opponent = args.player and Opponent(args.player, args.color and args.color == "white")
    builder = BookBuilder(args.depth, args.min_rating, opponent)
    with reading_bar(*args.games) as bar:
        for path in args.games:
            lines = read_lines(path, bar.update, args.encoding)
            for record in parse_games(lines, path, null_moves=True, shortcut=builder.add_plain):
                if isinstance(record, BrokenGame):
                    announce(f"skipped {record}")
                    builder.games["broken"] += 1
                else:
                    builder.add(record.game)
    return builder


def _show(args: argparse.Namespace) -> int:
    from lancehead.engine.probes.book import Book
    from lancehead.formats.fen import parse_fen

    position = " ".join(args.fen) or "startpos"
    if position.lower().endswith(".bin"):
        raise InputError(f"{position} is not a FEN: to name the book, put --book before it")
    board = parse_fen(position)
    for word in " ".join(args.moves).split():
        if not (text := word.rpartition(".")[2]):  # move numbers may be pasted along
            continue
        try:
            legal = bool(board.push_san(text))
        except ValueError:
            legal = False
        if not legal:
            raise InputError(f"{text[:40]!r} in --moves is illegal, ambiguous or not a move")
    if not (moves := Book(args.book).moves(board)):
        print("The book has no moves for this position.")
        return 0
    total = sum(weight for _, weight in moves) or 1
    print(f"{'move':<8}{'uci':<6}{'weight':>7}{'share':>8}")
    for move, weight in moves:
        print(f"{board.san(move):<8}{move.uci():<6}{weight:>7}{weight / total:>8.1%}")
    return 0
