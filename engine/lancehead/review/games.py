"""Reviews a file of games, and keeps what is finished whatever stops it."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, field
from functools import partial
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from chess.engine import Limit

from lancehead.coach.coach import Coach
from lancehead.coach.marks import ERRORS
from lancehead.engine.library import Engine
from lancehead.errors import InputError, printable
from lancehead.files.progress import announce, passing_bar, say
from lancehead.formats.counts import counted
from lancehead.formats.pgn.games import BrokenGame, GoodGame
from lancehead.review.annotation import Findings, annotate
from lancehead.review.journal import Journal, MismatchError
from lancehead.review.puzzles import find_puzzles
from lancehead.review.review import Review, assemble, examine, side_of
from lancehead.review.wording import players, tag
from lancehead.review.workers import in_order

Record = GoodGame | BrokenGame
_COUNTED_PLIES = 100_000  # a longer file is begun without knowing its length


class Plan(NamedTuple):
    limit: Limit
    start_engine: Callable[[], Engine]
    workers: int
    player: str | None
    finds_puzzles: bool
    keeps_reviews: bool


@dataclass
class Outcome:
    entries: list[Review | BrokenGame] = field(default_factory=list)  # only if the plan keeps them
    analysed: int = 0
    recalled: int = 0  # of those, the games that an earlier run had finished
    broken: int = 0
    stopped_by: BaseException | None = None  # for the caller to raise, once the files are safe

    @property
    def reviews(self) -> list[Review]:
        return [entry for entry in self.entries if isinstance(entry, Review)]


class Selection:
    """The games to review: all, or one player's. An input that has none is refused here, before anything slow."""

    def __init__(self, records: Iterable[Record], path: Path, player: str | None, may_wait: bool) -> None:
        """With `may_wait`, the input is read ahead to learn how much work it holds."""
        self.others = 0  # games left out, as the player is not in them
        self.plies: int | None = None
        self._player, self._names = player, Counter[str]()
        self._rest: Iterator[Record] = filter(self._is_wanted, records)
        self._ahead: list[Record] = []
        self._fault: InputError | None = None
        try:
            self._read_ahead(_COUNTED_PLIES if may_wait else 0)
        except InputError as error:
            self._fault = error
        if not any(isinstance(record, GoodGame) for record in self._ahead):
            for record in self._ahead:
                announce(printable(f"not analysed: {record}"))
            raise self._fault or InputError(f"{path}: {self._lack()}")

    def __iter__(self) -> Iterator[Record]:
        yield from chain(self._ahead, self._rest)
        if self._fault:
            raise self._fault

    def _read_ahead(self, most_plies: int) -> None:
        plies = 0
        for record in self._rest:
            self._ahead.append(record)
            if isinstance(record, GoodGame) and (plies := plies + _length(record)) >= most_plies:
                return
        self.plies = plies

    def _is_wanted(self, record: Record) -> bool:
        if not self._player or isinstance(record, BrokenGame) or side_of(self._player, record.game.headers) is not None:
            return True
        self.others += 1
        self._names.update(filter(None, (tag(record.game.headers, side)[:40] for side in ("White", "Black"))))
        return False

    def _lack(self) -> str:
        if not self.others:
            return "none of its games can be read"
        names = ", ".join(repr(name) for name, _ in self._names.most_common(3))
        return f"{self._player!r} plays in none of its games" + (f"; the commonest names are {names}" if names else "")


def _length(record: GoodGame) -> int:
    return sum(1 for _ in record.game.mainline_moves())


class _Job(NamedTuple):
    record: Record
    is_written: bool
    findings: Findings | None = None


class _Result(NamedTuple):
    entry: Review | BrokenGame
    text: str | None  # unless an earlier run has written it


def review_games(games: Selection, plan: Plan, write: Callable[[str], object], journal: Journal | None) -> Outcome:
    """A broken game is passed on as it stands. If no game was finished, whatever stopped the work is raised here."""
    outcome = Outcome()
    jobs = (_job(record, journal) for record in games)
    try:
        with (
            passing_bar(games.plies, "move") as bar,
            closing(in_order(partial(_work, plan, bar.update), jobs, plan.start_engine, plan.workers)) as results,
        ):
            for entry, text in results:
                if text is not None:
                    write(text)
                _count(outcome, entry, is_new=text is not None)
                if plan.keeps_reviews:
                    outcome.entries.append(entry)
                if isinstance(entry, BrokenGame):
                    announce(printable(f"not analysed: {entry}"))
                elif text is not None:
                    say(printable(_summary(entry)))  # a player's name must not be able to steer the terminal
    except (KeyboardInterrupt, InputError, OSError, MemoryError) as error:
        if not outcome.analysed or isinstance(error, MismatchError):
            raise
        outcome.stopped_by = error
    return outcome


def _job(record: Record, journal: Journal | None) -> _Job:
    if isinstance(record, BrokenGame):
        return _Job(record, bool(journal and journal.holds(record)))
    findings = journal.recall(record) if journal else None
    return _Job(record, bool(findings), findings)


def _work(plan: Plan, on_moves: Callable[[int], object], engine: Engine, job: _Job) -> _Result:
    """Each step starts with an empty hash table, so that no result depends on which engine got the game."""
    record, findings = job.record, job.findings
    if isinstance(record, BrokenGame):
        return _Result(record, None if job.is_written else record.text)
    if findings:
        on_moves(_length(record))
    else:
        findings = examine(Coach(engine, plan.limit, game=object()), record.game, partial(on_moves, 1))
    puzzles = []
    if plan.finds_puzzles:
        side = side_of(plan.player, record.game.headers) if plan.player else None
        puzzles = list(find_puzzles(Coach(engine, plan.limit, game=object()), findings, side))
    text = annotate(record.game, findings)
    return _Result(assemble(record.number, record.game, findings, puzzles), None if job.is_written else text)


def _count(outcome: Outcome, entry: Review | BrokenGame, is_new: bool) -> None:
    if isinstance(entry, BrokenGame):
        outcome.broken += 1
    else:
        outcome.analysed += 1
        outcome.recalled += not is_new


def _summary(review: Review) -> str:
    marks = Counter(move.judgement.mark for move in review.moves if move.judgement)
    errors = ", ".join(counted(marks[mark], mark.name) for mark in ERRORS)
    return f"game {review.number}, {players(review.headers)[:100]}: {errors}"
