"""`lancehead analyse`: shows a position's best lines, or reviews games."""

import argparse
import re
from pathlib import Path

from lancehead.errors import InputError
from lancehead.ui.cli.arguments import add_encoding, whole_number
from lancehead.ui.cli.engine_arguments import MAX_CONCURRENCY, add_limits, add_option, interrupted_by_sigterm

EXAMPLE = """lancehead analyse "2rr3k/pp3pp1/1nnqbN1p/3pN3/2pP4/2P3Q1/PPB4P/R4RK1 w - - 0 1" --time 5
  lancehead analyse startpos --moves e4 d4 g4 --infinite
  lancehead analyse games.pgn --depth 14 --output annotated.pgn --html report.html
  lancehead analyse games.pgn --player "Paul Morphy" --puzzles puzzles.pgn"""
POSITION_SECONDS, GAME_DEPTH, LINES = 10, 16, 3
_FOR_POSITIONS = ("lines", "chess960", "moves", "mate", "infinite")
_FOR_GAMES = ("output", "html", "puzzles", "player", "resume", "concurrency")
_LIKE_A_FEN = re.compile(r"startpos|[^/.]+(/[^/.]*){7}|[1-9pnbrqkPNBRQK]+(/\w*)+ .*")
_EPD_LINE = re.compile(r"[1-9pnbrqkPNBRQK]+(/[1-9pnbrqkPNBRQK]+)+\s+[wb]\b")


def configure(parser: argparse.ArgumentParser) -> None:
    summary = "a FEN, startpos, or a file of games or of positions (EPD); - is standard input"
    parser.add_argument("source", nargs="+", metavar="FEN|FILE", help=summary)
    defaults = f"default: {POSITION_SECONDS} seconds for a position, depth {GAME_DEPTH} for games"
    effort = parser.add_argument_group(f"effort ({defaults})").add_mutually_exclusive_group()
    add_limits(effort)
    effort.add_argument("--infinite", action="store_true", help="search a position until Ctrl-C")
    add_option(parser, "--option", "the engine, such as Threads=4")
    add_encoding(parser)
    parser.add_argument("--json", action="store_true", help="print the whole result as JSON")

    position = parser.add_argument_group("for a position")
    position.add_argument("--lines", type=whole_number(1, 256), metavar="N", help=f"lines to show (default: {LINES})")
    position.add_argument("--moves", nargs="+", metavar="MOVE", help="compare these moves only")
    position.add_argument("--mate", type=whole_number(1, 100), metavar="N", help="look for a mate in N moves or fewer")
    position.add_argument("--chess960", action="store_true", default=None, help="read castling rights as Chess960's")

    games = parser.add_argument_group("for games (if nothing else is asked for, the PGN goes to standard output)")
    games.add_argument("--output", type=Path, metavar="OUT.pgn", help="write the annotated games")
    games.add_argument("--html", type=Path, metavar="FILE", help="write a report in which to replay them")
    games.add_argument("--puzzles", type=Path, metavar="FILE", help="write the mistakes as puzzles, in PGN")
    games.add_argument("--player", metavar="NAME", help="review only this player's games, and sum them up")
    games.add_argument("--overwrite", action="store_true", help="replace those files if they exist")
    games.add_argument("--resume", action="store_true", help="keep the games that an earlier run finished")
    summary = "games to review at once (default: as many as there are cores)"
    games.add_argument("--concurrency", type=whole_number(1, MAX_CONCURRENCY), metavar="N", help=summary)


def run(args: argparse.Namespace) -> int:
    from lancehead.files.text import peek_line, read_lines
    from lancehead.ui.cli import analyse_games, analyse_position

    source = " ".join(args.source).strip()
    with interrupted_by_sigterm():
        if _LIKE_A_FEN.fullmatch(source) and not Path(source[:200]).is_file():
            _refuse(args, _FOR_GAMES, "a file of games, not a position")
            return analyse_position.run_on_text(source, args)
        if len(args.source) > 1:
            raise InputError(f"{source[:120]!r} is neither a FEN nor one file")
        path = Path(args.source[0])
        first, lines = peek_line(read_lines(path, encoding=args.encoding), lambda line: line and line[0] not in "#/%;")
        if not first:
            raise InputError(f"{path}: there are no PGN games or positions in this file")
        if _EPD_LINE.match(first):
            _refuse(args, _FOR_GAMES, "a file of games, not of positions")
            return analyse_position.run_on_file(path, lines, args)
        _refuse(args, _FOR_POSITIONS, "a position, not a file of games")
        return analyse_games.run(path, lines, args)


def _refuse(args: argparse.Namespace, names: tuple[str, ...], purpose: str) -> None:
    for name in names:
        if getattr(args, name):
            raise InputError(f"--{name} is for {purpose}")
