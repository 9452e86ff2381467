"""`lancehead analyse`: shows a position's best lines, or reviews games."""

import argparse
import os
import re
from pathlib import Path

from lancehead.errors import InputError
from lancehead.ui.cli.arguments import add_encoding, player_name, whole_number
from lancehead.ui.cli.engine_arguments import MAX_CONCURRENCY, add_limits, add_option, interrupted_by_sigterm
from lancehead.ui.cli.outputs import add_output, add_overwrite

EXAMPLE = """lancehead analyse "2rr3k/pp3pp1/1nnqbN1p/3pN3/2pP4/2P3Q1/PPB4P/R4RK1 w - - 0 1" --time 5
  lancehead analyse startpos --moves e4 d4 g4 --infinite
  lancehead analyse "1. e4 e5 2. Nf3" --moves f6
  lancehead analyse games.pgn --depth 14 --output annotated.pgn --html report.html
  lancehead analyse games.pgn --player "Paul Morphy" --puzzles puzzles.pgn"""
POSITION_SECONDS, GAME_DEPTH, LINES = 10, 16, 3
_LIMITS = ("time", "depth", "nodes")
_FOR_POSITIONS = ("lines", "chess960", "moves", "mate", "infinite")
_FOR_GAMES = ("output", "html", "puzzles", "player", "resume", "concurrency")
_LIKE_A_FEN = re.compile(r"startpos|[^/.]+(/[^/.]*){7}|[1-9pnbrqkPNBRQK]+(/\w*)+ .*")
_EPD_LINE = re.compile(r"[1-9pnbrqkPNBRQK]+(/[1-9pnbrqkPNBRQK]+)+\s+[wb]\b")


def configure(parser: argparse.ArgumentParser) -> None:
    summary = "a FEN, startpos, a game's moves, or a file of games or of positions (EPD); - is standard input"
    parser.add_argument("source", nargs="+", metavar="FEN|MOVES|FILE", help=summary)
    defaults = f"default: {POSITION_SECONDS} seconds for a position, depth {GAME_DEPTH} for games"
    effort = parser.add_argument_group(f"effort ({defaults})").add_mutually_exclusive_group()
    add_limits(effort)
    effort.add_argument("--infinite", action="store_true", help="search a position until Ctrl-C")
    add_option(parser, "--option", "the engine, such as Threads=4")
    add_encoding(parser)
    parser.add_argument("--json", action="store_true", help="print the whole result as JSON")

    position = parser.add_argument_group("for a position")
    position.add_argument("--lines", type=whole_number(1, 256), metavar="N", help=f"lines to show (default: {LINES})")
    summary = "compare these moves only; a single one is judged against the best"
    position.add_argument("--moves", nargs="+", metavar="MOVE", help=summary)
    position.add_argument("--mate", type=whole_number(1, 100), metavar="N", help="look for a mate in N moves or fewer")
    position.add_argument("--chess960", action="store_true", default=None, help="read castling rights as Chess960's")

    games = parser.add_argument_group("for games (if nothing else is asked for, the PGN goes to standard output)")
    add_output(games, "--output", resumes=lambda _: True, metavar="OUT.pgn", help="write the annotated games")
    add_output(games, "--html", resumes=_is_report, help="write a report in which to replay them")
    add_output(games, "--puzzles", resumes=_is_puzzles, help="write the mistakes as puzzles, in PGN, 64 to a file")
    summary = "review only this player's games, and sum them up"
    games.add_argument("--player", type=player_name, metavar="NAME", help=summary)
    add_overwrite(games, "replace those files if they exist")
    games.add_argument("--resume", action="store_true", help="keep the games that an earlier run finished")
    summary = "games to review at once (default: as many as there are cores)"
    games.add_argument("--concurrency", type=whole_number(1, MAX_CONCURRENCY), metavar="N", help=summary)


def run(args: argparse.Namespace) -> int:
    from lancehead.files.text import peek_line, read_lines
    from lancehead.formats.pgn.pasted import is_pasted_game
    from lancehead.ui.cli.analyse import games, position

    source = " ".join(args.source).strip()
    is_file = os.path.isfile(source)  # noqa: PTH113 (a long text is no error)
    with interrupted_by_sigterm():
        if not is_file and is_pasted_game(source):
            return _run_on_moves(source, args)
        if not is_file and _LIKE_A_FEN.fullmatch(source):
            return position.run_on_text(source, _for_a_position(args, "a file of games, not a position"))
        if len(args.source) > 1:
            raise InputError(f"{source[:120]!r} is neither a FEN, nor a game's moves, nor one file")
        path = Path(args.source[0])
        first, lines = peek_line(read_lines(path, encoding=args.encoding), lambda line: line and line[0] not in "#/%;")
        if not first:
            raise InputError(f"{path}: there are no PGN games or positions in this file")
        if _EPD_LINE.match(first):
            return position.run_on_file(path, lines, _for_a_position(args, "a file of games, not of positions"))
        return games.run_on_file(path, lines, _for_games(args))


def _run_on_moves(text: str, args: argparse.Namespace) -> int:
    """A finished game is reviewed. Other moves lead to a position, unless the options ask for a review."""
    from lancehead.formats.pgn.pasted import parse_pasted
    from lancehead.ui.cli.analyse import games, position

    record = parse_pasted(text, bool(args.chess960))
    board = record.game.end().board()
    is_finished = record.game.headers["Result"] != "*" or not any(board.legal_moves)
    if _first_given(args, _FOR_GAMES) or (is_finished and not _first_given(args, _FOR_POSITIONS)):
        return games.run_on_game(record, _for_games(args))
    return position.run_on_board(board, _for_a_position(args, "a whole game"))


def _for_a_position(args: argparse.Namespace, purpose: str) -> argparse.Namespace:
    """The arguments with their defaults. `purpose` is what those for games would need."""
    if name := _first_given(args, _FOR_GAMES):
        raise InputError(f"--{name} is for {purpose}")
    if not _first_given(args, (*_LIMITS, "infinite")):
        args.time = POSITION_SECONDS
    if not _first_given(args, ("lines", "moves")):
        args.lines = 1 if args.mate else LINES
    return args


def _for_games(args: argparse.Namespace) -> argparse.Namespace:
    if name := _first_given(args, _FOR_POSITIONS):
        raise InputError(f"--{name} is for a position, not a review of games")
    if not _first_given(args, _LIMITS):
        args.depth = GAME_DEPTH
    return args


def _first_given(args: argparse.Namespace, names: tuple[str, ...]) -> str | None:
    return next((name for name in names if getattr(args, name)), None)


def _is_report(path: Path) -> bool:
    from lancehead.ui.web.report.page import is_report

    return is_report(path)


def _is_puzzles(path: Path) -> bool:
    from lancehead.review.puzzles import is_puzzles

    return is_puzzles(path)
