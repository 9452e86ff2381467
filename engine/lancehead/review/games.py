"""Reviews a file of games, and keeps what is finished whatever stops it."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import closing
from dataclasses import dataclass, field
from functools import partial
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from chess.engine import Limit

from lancehead.engine.library import Engine
from lancehead.errors import InputError, printable
from lancehead.files.progress import announce, passing_bar, say
from lancehead.formats.counts import counted
from lancehead.formats.pgn.clocks import unreadable_clocks
from lancehead.formats.pgn.games import BrokenGame, GoodGame
from lancehead.formats.players import Roster, players, side_of
from lancehead.review.journal import Journal, MismatchError
from lancehead.review.record import Review, errors_text
from lancehead.review.reviewer import Reviewer
from lancehead.review.workers import in_order

Record = GoodGame | BrokenGame
Entry = Review | BrokenGame
_COUNTED_PLIES = 100_000  # a longer file is begun without knowing its length


class Plan(NamedTuple):
    limit: Limit
    settings: Mapping[str, object]  # all that decides the results
    start_engine: Callable[[], Engine]
    workers: int
    player: str | None
    makes_exercises: bool
    keeps_reviews: bool


@dataclass
class Outcome:
    entries: list[Entry] = field(default_factory=list)  # only if the plan keeps them
    analysed: int = 0
    recalled: int = 0  # of those, the games that an earlier run had finished
    moveless: int = 0  # and those with nothing to review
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
        self._player, self._roster = player, Roster()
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
        self._roster.add(record.game.headers)
        return False

    def _lack(self) -> str:
        if not self.others:
            return "none of its games can be read"
        return f"{self._player!r} plays in none of its games{self._roster.suggestion()}"


def _length(record: GoodGame) -> int:
    return sum(1 for _ in record.game.mainline_moves())


class _Job(NamedTuple):
    record: Record
    earlier: Entry | None  # what an earlier run has written for it


def review_games(games: Selection, plan: Plan, write: Callable[[Entry], object], journal: Journal | None) -> Outcome:
    """A broken game is passed on as it stands. If no game was finished, whatever stopped the work is raised here."""
    outcome = Outcome()
    jobs = (_Job(record, _recall(record, journal) if journal else None) for record in games)
    try:
        with (
            passing_bar(games.plies, "move") as bar,
            closing(in_order(partial(_work, plan, bar.update), jobs, plan.start_engine, plan.workers)) as results,
        ):
            for entry, is_new in results:
                if is_new:
                    write(entry)
                _count(outcome, entry, is_new)
                if plan.keeps_reviews:
                    outcome.entries.append(entry)
                _tell(entry, is_new)
        if journal:
            journal.finish()
    except (KeyboardInterrupt, InputError, OSError, MemoryError) as error:
        if not outcome.analysed or isinstance(error, MismatchError):
            raise
        outcome.stopped_by = error
    return outcome


def _recall(record: Record, journal: Journal) -> Entry | None:
    if isinstance(record, BrokenGame):
        return record if journal.holds(record) else None
    return journal.recall(record)


def _work(plan: Plan, on_moves: Callable[[int], object], engine: Engine, job: _Job) -> tuple[Entry, bool]:
    """Returns the game's entry, and whether it has yet to be written."""
    record, earlier = job
    if isinstance(record, BrokenGame):
        return record, not earlier
    reviewer = Reviewer(engine, plan.limit, plan.settings)
    if isinstance(earlier, Review):
        review = earlier
        on_moves(len(review.moves))
    else:
        review = reviewer.review(record.game, record.number, partial(on_moves, 1))
    if plan.makes_exercises:
        review = reviewer.with_exercises(review, side_of(plan.player, review.headers) if plan.player else None)
    return review, not earlier


def _count(outcome: Outcome, entry: Entry, is_new: bool) -> None:
    if isinstance(entry, BrokenGame):
        outcome.broken += 1
    else:
        outcome.analysed += 1
        outcome.recalled += not is_new
        outcome.moveless += not entry.moves


def _tell(entry: Entry, is_new: bool) -> None:
    if isinstance(entry, BrokenGame):
        announce(printable(f"not analysed: {entry}"))
        return
    if is_new:
        errors = errors_text(Counter(move.judgement.mark for move in entry.moves if move.judgement))
        say(printable(f"game {entry.number}, {players(entry.headers)[:100]}: {errors if entry.moves else 'no moves'}"))
    if clocks := unreadable_clocks(entry.game):
        left_out = f"{counted(len(clocks), 'clock')} left out"
        announce(printable(f"game {entry.number}: {left_out}, as {clocks[0][:40]!r} is not a time such as 1:30:00"))
