"""`lancehead analyse` for games."""

import argparse
import json
from collections.abc import Iterable
from contextlib import ExitStack
from pathlib import Path

from lancehead.engine.search.threads import core_count
from lancehead.files.atomic import replacing
from lancehead.files.inputs import STANDARD_INPUT, size_of
from lancehead.files.progress import announce, say
from lancehead.formats.counts import counted
from lancehead.formats.pgn.games import GoodGame, parse_games
from lancehead.formats.pgn.pasted import SOURCE
from lancehead.review.as_json import review_json
from lancehead.review.games import Outcome, Plan, Selection, review_games
from lancehead.review.profile import Profile, profile_of
from lancehead.review.reviewer import effort_text
from lancehead.review.summaries import profile_text
from lancehead.ui.cli.analyse import files
from lancehead.ui.cli.own_engines import EngineStarter, limit_of, option_value
from lancehead.ui.web.report import page


def run_on_file(path: Path, lines: Iterable[str], args: argparse.Namespace) -> int:
    games = Selection(parse_games(lines, path), path, args.player, may_wait=size_of(path) is not None)
    return _run(games, "Games" if path == STANDARD_INPUT else path.name, args)


def run_on_game(record: GoodGame, args: argparse.Namespace) -> int:
    return _run(Selection([record], SOURCE, args.player, may_wait=True), "Game", args)


def _run(games: Selection, title: str, args: argparse.Namespace) -> int:
    journal_path, plan = files.journal_path(args), _plan(args)
    with files.claimed(journal_path, args):
        with ExitStack() as stack:
            # Every file is opened before the work, so that a bad name costs nothing.
            html, puzzles = (name and stack.enter_context(replacing(name)) for name in (args.html, args.puzzles))
            with files.pgn_output(journal_path, plan.settings, args) as (write, journal):
                outcome = review_games(games, plan, write, journal)
            _tell(outcome, games, journal_path)
            profile = profile_of(args.player, outcome.reviews) if args.player else None
            written = [name for name in (args.output, args.html) if name]
            if html:
                page.write(html, title, _effort(plan, outcome), outcome.entries, profile, not outcome.stopped_by)
            if puzzles:
                written += files.write_puzzles(puzzles, args.puzzles, outcome.reviews)
        if written:
            say(f"wrote {', '.join(map(str, written))}")
        _print_result(outcome, profile, args)
        if outcome.stopped_by:
            raise outcome.stopped_by
        if journal_path and journal_path != args.output:
            journal_path.unlink()
    return 0


def _plan(args: argparse.Namespace) -> Plan:
    limit, start_engine = limit_of(args), EngineStarter(args, is_for_the_coach=True)
    return Plan(
        limit=limit,
        settings={"limit": effort_text(limit), **start_engine.settings()},
        start_engine=start_engine,
        workers=args.concurrency or max(core_count() // (option_value(args, "threads") or 1), 1),
        player=args.player,
        makes_exercises=bool(args.puzzles or args.html or args.json),
        keeps_reviews=bool(args.puzzles or args.html or args.json or args.player),
    )


def _effort(plan: Plan, outcome: Outcome) -> str:
    """For the report, which must not claim this run's limit for an older one's marks."""
    old = sum(not review.settings for review in outcome.reviews)
    exception = f", but for {counted(old, 'game')} that Lancehead 0.1 searched and marked by its own rules"
    return effort_text(plan.limit) + exception * bool(old)


def _tell(outcome: Outcome, games: Selection, journal: Path | None) -> None:
    parts = [f"{counted(outcome.analysed, 'game')} analysed"]
    parts += [f"{outcome.recalled:,} of them earlier"] * bool(outcome.recalled)
    parts += [f"{outcome.moveless:,} of them with no moves"] * bool(outcome.moveless)
    parts += [f"{outcome.broken:,} not"] * bool(outcome.broken)
    parts += [f"{games.others:,} of other players left out"] * bool(games.others)
    kept = f"; {journal} has them, so --resume will carry on" if outcome.stopped_by and journal else ""
    say(", ".join(parts) + kept)


def _print_result(outcome: Outcome, profile: Profile | None, args: argparse.Namespace) -> None:
    if args.html and len(outcome.entries) > page.MAX_GAMES:
        announce(f"{args.html} holds only the first {page.MAX_GAMES} games")
    if args.player and not profile:
        announce(f"{args.player!r} made no move in these games, so there is no summary")
    if args.json:
        print(json.dumps(review_json(outcome.entries, profile, is_complete=not outcome.stopped_by)))
    elif profile:
        print(profile_text(profile))
