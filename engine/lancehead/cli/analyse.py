"""`lancehead analyse`: shows a position's best lines, or annotates games."""

import argparse
import os
import re
import sys
from contextlib import nullcontext
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

from lancehead.cli.arguments import whole_number
from lancehead.cli.compile import load_with_progress
from lancehead.cli.engine_arguments import add_limits, add_option, interrupted_by_sigterm
from lancehead.errors import InputError
from lancehead.options import is_same_name
from lancehead.search.limits import Limits

if TYPE_CHECKING:
    from lancehead.engine.controller import Controller

EXAMPLE = """lancehead analyse "2rr3k/pp3pp1/1nnqbN1p/3pN3/2pP4/2P3Q1/PPB4P/R4RK1 w - - 0 1" --time 5
  lancehead analyse games.pgn --depth 14 --output annotated.pgn --html report.html"""
POSITION_LIMITS, GAME_LIMITS = Limits(move_time=10), Limits(depth=14)
LINES = 3
_LIKE_A_FEN = re.compile(r"startpos|[^/.]+(/[^/.]*){7}|[1-9pnbrqkPNBRQK]+(/\w*)+ .*")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("source", nargs="+", metavar="FEN|GAMES.pgn", help="a position, startpos, or a file of games")
    defaults = f"default: {POSITION_LIMITS.move_time} seconds for a position, depth {GAME_LIMITS.depth} for games"
    add_limits(parser.add_argument_group(f"effort ({defaults})").add_mutually_exclusive_group())
    add_option(parser, "--option", "the engine, such as Threads=4")
    position = parser.add_argument_group("for a position")
    position.add_argument("--lines", type=whole_number(1, 256), metavar="N", help=f"lines to show (default: {LINES})")
    position.add_argument("--chess960", action="store_true", default=None, help="read castling rights as Chess960's")
    games = parser.add_argument_group("for games (with no file to write, the PGN goes to standard output)")
    games.add_argument("--output", type=Path, metavar="OUT.pgn", help="write the annotated games")
    games.add_argument("--html", type=Path, metavar="FILE", help="write a report with graphs and diagrams")
    games.add_argument("--overwrite", action="store_true", help="replace those files if they exist")


def run(args: argparse.Namespace) -> int:
    source = " ".join(args.source).strip()
    if _LIKE_A_FEN.fullmatch(source) and not Path(source[:200]).is_file():
        return _analyse_position(source, args)
    if len(args.source) > 1:
        raise InputError(f"{source[:120]!r} is neither a FEN nor one file of games")
    return _analyse_games(Path(args.source[0]), args)


def _analyse_position(fen: str, args: argparse.Namespace) -> int:
    from lancehead.analysis.position import show_best_lines
    from lancehead.formats.fen import parse_fen

    board = parse_fen(fen, args.chess960)
    if args.output or args.html:
        raise InputError("--output and --html are for a file of games, not a position")
    show_best_lines(_start_engine(args, args.lines or LINES), board, _limits(args) or POSITION_LIMITS)
    return 0


def _analyse_games(path: Path, args: argparse.Namespace) -> int:
    from lancehead.analysis.games import analyse_games
    from lancehead.analysis.report import MAX_GAMES, HtmlReport
    from lancehead.analysis.review import Reviewer
    from lancehead.analysis.wording import counted
    from lancehead.files.atomic import replacing
    from lancehead.formats.pgn.games import read_games

    if args.lines or args.chess960:
        raise InputError("--lines and --chess960 are for a position, not a file of games")
    records = read_games(path)
    first = next(records)  # a bad file is refused before anything slow
    outputs = [output for output in (args.output, args.html) if output]
    _check_outputs(path, outputs, args.overwrite)
    limits = _limits(args) or GAME_LIMITS
    report = HtmlReport(path.name, _in_words(limits))
    # Both files are opened before the work. The PGN is safe before the page is written.
    with interrupted_by_sigterm(), replacing(args.html) if args.html else nullcontext() as html:
        with replacing(args.output) if args.output else nullcontext(None if html else sys.stdout.buffer) as pgn:
            reviewer = Reviewer(_start_engine(args, lines=1), limits)
            outcome = analyse_games(chain([first], records), reviewer, pgn, report if html else None)
            if not outcome.analysed:
                raise InputError(f"{path}: none of its games can be read")
        if html:
            html.write(report.page(is_complete=not outcome.stopped_by).encode(errors="replace"))
    summary = f"{counted(outcome.analysed, 'game')} analysed" + (f", {outcome.broken:,} not" if outcome.broken else "")
    print(summary + (f"; wrote {' and '.join(map(str, outputs))}" if outputs else ""), file=sys.stderr)
    if report.games_left_out:
        print(f"lancehead: {args.html} holds only the first {MAX_GAMES} games", file=sys.stderr)
    if outcome.stopped_by:
        raise outcome.stopped_by
    return 0


def _check_outputs(source: Path, outputs: list[Path], may_replace: bool) -> None:
    if len({output.resolve() for output in outputs}) < len(outputs):
        raise InputError(f"{outputs[0]}: --output and --html need different files")
    for output in filter(Path.is_file, outputs):
        if output.samefile(source):  # stopping early would lose the remaining games
            raise InputError(f"{output}: this is the file being analysed; choose another name")
        if not may_replace:
            raise InputError(f"{output}: this file exists; choose another name, or add --overwrite")


def _limits(args: argparse.Namespace) -> Limits | None:
    limits = Limits(depth=args.depth, nodes=args.nodes, move_time=args.time)
    return None if limits == Limits() else limits


def _in_words(limits: Limits) -> str:
    if limits.depth:
        return f"to depth {limits.depth}"
    return f"with {limits.nodes:,} nodes a move" if limits.nodes else f"for {limits.move_time:g} s a move"


def _start_engine(args: argparse.Namespace, lines: int) -> "Controller":
    from lancehead.engine.controller import Controller

    for name, value in args.option:
        if is_same_name(name, "SyzygyPath"):  # the engine would only warn, as it must in the middle of a game
            for folder in filter(None, value.split(os.pathsep)):
                os.scandir(Path(folder).expanduser()).close()
    load_with_progress()
    controller = Controller(lambda text: print(f"lancehead: {text}", file=sys.stderr))
    for name, value in (("MultiPV", str(lines)), ("Move Overhead", "0"), *args.option, ("UCI_AnalyseMode", "true")):
        controller.set_option(name, value)
    return controller
