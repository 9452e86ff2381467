"""`lancehead analyse` for a file of games."""

import argparse
import json
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from itertools import combinations
from pathlib import Path
from typing import BinaryIO

from chess.engine import Limit

from lancehead.engine.search.threads import core_count
from lancehead.errors import InputError
from lancehead.files.atomic import replacing
from lancehead.files.inputs import STANDARD_INPUT, check_not_an_input, size_of
from lancehead.files.journal import open_journal
from lancehead.files.progress import announce, say
from lancehead.formats.counts import counted
from lancehead.formats.pgn.games import parse_games
from lancehead.review.games import Outcome, Plan, Selection, review_games
from lancehead.review.journal import Journal, entry
from lancehead.review.profile import Profile, profile_of
from lancehead.review.puzzles import puzzle_pgn
from lancehead.review.report import page
from lancehead.review.summaries import profile_text, review_json
from lancehead.ui.cli.analyse import GAME_DEPTH
from lancehead.ui.cli.analyse_engine import EngineStarter, limit_of, option_value
from lancehead.ui.progress import bars_hidden

_FILES = ("output", "html", "puzzles")


def run(path: Path, lines: Iterable[str], args: argparse.Namespace) -> int:
    if args.player is not None and not args.player.strip(" ,."):
        raise InputError("--player needs a name")
    games = Selection(parse_games(lines, path), path, args.player, may_wait=size_of(path) is not None)
    journal_path = _journal_path(args)
    _check_outputs(path, journal_path, args)
    plan = Plan(
        limit=limit_of(args) or Limit(depth=GAME_DEPTH),
        start_engine=EngineStarter(args),
        workers=args.concurrency or max(core_count() // (option_value(args, "threads") or 1), 1),
        player=args.player,
        finds_puzzles=bool(args.puzzles or args.html or args.json),
        keeps_reviews=bool(args.puzzles or args.html or args.json or args.player),
    )
    with ExitStack() as files:
        # Every file is opened before the work, so that a bad name costs nothing.
        html, puzzles = (name and files.enter_context(replacing(name)) for name in (args.html, args.puzzles))
        with _pgn_output(journal_path, args) as (write, journal):
            outcome = review_games(games, plan, write, journal)
        _tell(outcome, games, journal_path)
        profile = profile_of(args.player, outcome.reviews) if args.player else None
        if html:
            title = "Games" if path == STANDARD_INPUT else path.name
            page.write(html, title, _in_words(plan.limit), outcome.entries, profile, not outcome.stopped_by)
        if puzzles:
            _write_puzzles(puzzles, outcome)
    if names := [str(name) for flag in _FILES if (name := getattr(args, flag))]:
        say(f"wrote {', '.join(names)}")
    if args.html and len(outcome.entries) > page.MAX_GAMES:
        announce(f"{args.html} holds only the first {page.MAX_GAMES} games")
    _print_result(outcome, profile, args)
    if outcome.stopped_by:
        raise outcome.stopped_by
    if journal_path and journal_path != args.output:
        journal_path.unlink()
    return 0


def _journal_path(args: argparse.Namespace) -> Path | None:
    """Where finished games are kept. If --output cannot serve, a file beside the report does until that is whole."""
    for flag in _FILES:
        if (name := getattr(args, flag)) and (name.is_file() or not name.exists()):
            return Path(name if flag == "output" else f"{name}.unfinished.pgn")
    if args.resume:
        raise InputError("--resume needs the file to carry on with: --output, --html or --puzzles")
    return None


def _check_outputs(source: Path, journal: Path | None, args: argparse.Namespace) -> None:
    outputs = {flag: name for flag in _FILES if (name := getattr(args, flag))}
    for (flag, name), (other_flag, other) in combinations(outputs.items(), 2):
        if name.resolve() == other.resolve():
            raise InputError(f"{name}: --{flag} and --{other_flag} need different files")
    is_resuming = args.resume and journal and journal.exists()
    for name in filter(None, (journal, *outputs.values())):
        check_not_an_input(name, [source])
        if name.is_file() and not (args.overwrite or is_resuming):
            remedy = "--resume or --overwrite" if name == journal else "--overwrite"
            raise InputError(f"{name}: this file exists; choose another name, or add {remedy}")


@contextmanager
def _pgn_output(path: Path | None, args: argparse.Namespace) -> Iterator[tuple[Callable[[str], None], Journal | None]]:
    with ExitStack() as stack:
        journal, writers = None, list[Callable[[str], None]]()
        if path:
            journal = Journal(stack.enter_context(open_journal(path, resume=True)), path, args.resume)
            writers.append(journal.add)
        if args.output and args.output != path:  # a device or a pipe
            writers.append(partial(_send, stack.enter_context(args.output.open("wb"))))
        elif not (args.output or args.html or args.puzzles or args.json or args.player):
            writers.append(partial(_send, sys.stdout.buffer))

        def write(text: str) -> None:
            for writer in writers:
                writer(text)

        yield write, journal


def _send(stream: BinaryIO, text: str) -> None:
    with bars_hidden():
        stream.write(entry(text))
        stream.flush()


def _tell(outcome: Outcome, games: Selection, journal: Path | None) -> None:
    parts = [f"{counted(outcome.analysed, 'game')} analysed"]
    parts += [f"{outcome.recalled:,} of them earlier"] * bool(outcome.recalled)
    parts += [f"{outcome.broken:,} not"] * bool(outcome.broken)
    parts += [f"{games.others:,} of other players left out"] * bool(games.others)
    kept = f"; {journal} has them, so --resume will carry on" if outcome.stopped_by and journal else ""
    say(", ".join(parts) + kept)


def _write_puzzles(stream: BinaryIO, outcome: Outcome) -> None:
    puzzles = [(puzzle, review.headers) for review in outcome.reviews for puzzle in review.puzzles]
    for number, (puzzle, headers) in enumerate(puzzles, start=1):
        stream.write(entry(puzzle_pgn(puzzle, number, headers)))
    say(f"{counted(len(puzzles), 'mistake')} had one clear answer, as a puzzle needs")


def _print_result(outcome: Outcome, profile: Profile | None, args: argparse.Namespace) -> None:
    if args.json:
        print(json.dumps(review_json(outcome.entries, profile, is_complete=not outcome.stopped_by)))
    elif profile:
        print(profile_text(profile))


def _in_words(limit: Limit) -> str:
    if limit.depth:
        return f"to depth {limit.depth}"
    return f"with {limit.nodes:,} nodes a move" if limit.nodes else f"for {limit.time:g} s a move"
