"""Analyses a file of games, and keeps what is finished whatever stops it."""

import sys
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import BinaryIO

from tqdm import tqdm

from lancehead.analysis.annotation import annotate
from lancehead.analysis.report import HtmlReport
from lancehead.analysis.review import SEVERITIES, Review, Reviewer
from lancehead.analysis.wording import counted, players
from lancehead.errors import InputError, printable
from lancehead.formats.pgn.games import BrokenGame, GoodGame


@dataclass
class Outcome:
    analysed: int = 0
    broken: int = 0
    stopped_by: BaseException | None = None  # for the caller to raise, once the files are safe


def analyse_games(
    records: Iterable[GoodGame | BrokenGame],
    reviewer: Reviewer,
    pgn: BinaryIO | None,
    report: HtmlReport | None,
) -> Outcome:
    """A broken game is passed on as it stands. If no game was finished, whatever stopped the work is raised here."""
    outcome = Outcome()
    try:
        for record in records:
            entry = record if isinstance(record, BrokenGame) else _review_with_progress(record, reviewer)
            if report:
                report.add(record.number, entry)
            if pgn:
                pgn.write(f"{entry.text if isinstance(entry, BrokenGame) else annotate(entry)}\n\n".encode())
                pgn.flush()
            if isinstance(entry, BrokenGame):
                outcome.broken += 1
                _tell(f"lancehead: not analysed: {entry}")
            else:
                outcome.analysed += 1
                _tell(f"game {record.number}, {_summary(entry)}")
    except (KeyboardInterrupt, InputError) as error:
        if not outcome.analysed:
            raise
        outcome.stopped_by = error
    return outcome


def _review_with_progress(record: GoodGame, reviewer: Reviewer) -> Review:
    plies = sum(1 for _ in record.game.mainline_moves())
    with tqdm(total=plies, desc=f"game {record.number}", unit="ply", leave=False, disable=None) as bar:
        return reviewer.review(record.game, bar.update)


def _summary(review: Review) -> str:
    counts = Counter(fault.severity for fault in review.faults.values())
    return f"{players(review.game)[:100]}: {', '.join(counted(counts[each], each.name) for each in SEVERITIES)}"


def _tell(text: str) -> None:
    """A player's name must not be able to steer the terminal."""
    print(printable(text), file=sys.stderr)
