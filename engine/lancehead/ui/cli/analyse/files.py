"""The files of a review that no argument names, and the writing of its PGN and puzzles."""

import argparse
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, ExitStack, contextmanager
from functools import partial
from pathlib import Path
from typing import BinaryIO

from lancehead.errors import InputError, visible
from lancehead.files.atomic import write_atomically
from lancehead.files.journal import open_journal
from lancehead.files.outputs import Output, claim, has_content
from lancehead.files.progress import say
from lancehead.formats.counts import counted
from lancehead.formats.pgn.games import BrokenGame
from lancehead.review.games import Entry
from lancehead.review.journal import Journal, entry
from lancehead.review.pgn import review_pgn
from lancehead.review.puzzles import STUDY_SIZE, is_puzzles, later_parts, part_path, puzzle_texts
from lancehead.review.record import Review
from lancehead.ui.cli.outputs import inputs_of
from lancehead.ui.progress import bars_hidden

Write = Callable[[Entry], None]


def journal_path(args: argparse.Namespace) -> Path | None:
    """Where finished games are kept. If --output cannot serve, a file beside the report does until that is whole."""
    for name in (args.output, args.html, args.puzzles):
        if name and _is_ordinary(name):
            return Path(name if name is args.output else f"{name}.unfinished.pgn")
    if args.resume:
        raise InputError("--resume needs the file to carry on with: --output, --html or --puzzles")
    return None


def claimed(journal: Path | None, args: argparse.Namespace) -> AbstractContextManager[None]:
    """A context that holds the files whose names are derived. `main` has claimed the others."""
    may_replace = args.overwrite or bool(args.resume and journal and has_content(journal))
    for name in (args.html, args.puzzles):  # with no run to carry on, they are another review's
        if name and has_content(name) and not may_replace:
            raise InputError(f"{name}: this file exists, and there is no unfinished run to resume; add --overwrite")
    outputs = []
    if journal and journal != args.output:
        outputs.append(Output(journal, args.resume or args.overwrite, "--resume or --overwrite"))
    if args.puzzles and _is_ordinary(args.puzzles):  # not even --overwrite replaces a stranger that nobody named
        outputs += [Output(part, may_replace and is_puzzles(part)) for part in later_parts(args.puzzles)]
    return claim(outputs, inputs_of(args))


@contextmanager
def pgn_output(
    path: Path | None, settings: Mapping[str, object], args: argparse.Namespace
) -> Iterator[tuple[Write, Journal | None]]:
    """Yield the function that writes a finished game wherever it is wanted, and the journal at `path`."""
    with ExitStack() as stack:
        journal = send = None
        if path:
            journal = Journal(stack.enter_context(open_journal(path, resume=True)), path, args.resume, settings)
        if args.output and args.output != path:  # a device or a pipe
            send = partial(_send, stack.enter_context(args.output.open("wb")))
        elif not (args.output or args.html or args.puzzles or args.json or args.player):
            send = partial(_send, sys.stdout.buffer)

        def write(game: Entry) -> None:
            if journal:
                journal.add(_text(game))
            if send:
                send(game)

        yield write, journal


def write_puzzles(stream: BinaryIO, path: Path, reviews: list[Review]) -> list[Path]:
    """Write a study's worth to the stream and the rest beside it, and return the files' names."""
    puzzles = list(map(entry, puzzle_texts(reviews)))
    say(f"{counted(len(puzzles), 'puzzle')}, one for each mistake, blunder and missed mate")
    if not _is_ordinary(path):
        stream.writelines(puzzles)
        return [path]
    stream.writelines(puzzles[:STUDY_SIZE])
    starts = range(STUDY_SIZE, len(puzzles), STUDY_SIZE)
    parts = [part_path(path, part) for part in range(2, 2 + len(starts))]
    for part, start in zip(parts, starts, strict=True):
        write_atomically(part, b"".join(puzzles[start : start + STUDY_SIZE]))
    for stale in set(later_parts(path)) - set(parts):  # of a longer run that this one replaces
        if is_puzzles(stale):
            stale.unlink()
    return [path, *parts]


def _is_ordinary(path: Path) -> bool:
    """False for a device or a pipe."""
    return path.is_file() or not path.exists()


def _text(game: Entry, with_record: bool = True) -> str:
    return game.text if isinstance(game, BrokenGame) else review_pgn(game, with_record=with_record)


def _send(stream: BinaryIO, game: Entry) -> None:
    text = visible(_text(game, with_record=False)) if stream.isatty() else _text(game)
    with bars_hidden():
        stream.write(entry(text))
        stream.flush()
