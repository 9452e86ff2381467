"""Plays the games of a schedule, and does the bookkeeping as they finish."""

from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path

import chess

from lancehead.engine.search.threads import core_count
from lancehead.errors import InputError
from lancehead.files.progress import announce, progress_bar
from lancehead.formats.counts import counted
from lancehead.lab.games.game import GameRecord, GameSpec, play_game
from lancehead.lab.games.notation import plain
from lancehead.lab.games.openings import double_chess960_openings, load_openings
from lancehead.lab.games.referee import open_tablebase
from lancehead.lab.match.archive import Archive, open_archive
from lancehead.lab.match.notation import round_name
from lancehead.lab.match.report import running_score
from lancehead.lab.match.settings import Settings
from lancehead.lab.match.tally import Outcome, Tally
from lancehead.lab.players.player import EngineSpec
from lancehead.lab.players.pool import EnginePool
from lancehead.lab.players.workers import running


class Runner:
    """`tally` is the score so far, also after `play` has been interrupted."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._schedule = settings.schedule
        if settings.double_chess960 and not settings.openings:
            self._openings = double_chess960_openings(settings.seed)
        else:
            self._openings = load_openings(settings.openings, settings.chess960, settings.seed, settings.encoding)
        self.tally = Tally(settings.schedule, settings.sprt)
        self.tally.name_engines(dict(enumerate(settings.names or ())))

    def play(self, pgn: Path | None, resume: bool, concurrency: int | None, scheduler: str | None) -> None:
        if not scheduler:
            self._check_this_machine(concurrency or 1)
        with ExitStack() as stack:
            archive = None
            if pgn:
                identity = self._settings.identity(self._openings.fingerprint)
                archive = stack.enter_context(open_archive(pgn, identity, resume, self._schedule.event))
                if resume:
                    self._resume(archive)
            if not self.tally.is_over:
                self._call_the_roll(concurrency, scheduler)
                self._play_games(archive, concurrency, scheduler)

    def _check_this_machine(self, concurrency: int) -> None:
        settings = self._settings
        if folders := settings.adjudication.syzygy:
            open_tablebase(folders)  # to refuse a bad folder before any engine starts
        searches = concurrency * (2 if any(engine.ponder for engine in settings.engines) else 1)
        cores = core_count()
        if searches > cores and any(limit.clock or limit.seconds for limit in settings.limits):
            announce(f"{searches} timed searches at once on {cores} cores will take time from one another")

    def _resume(self, archive: Archive) -> None:
        outcomes = archive.recover()
        needed = max((self._schedule.place_in_pairing(outcome.number) + 1 for outcome in outcomes), default=0)
        if needed > self._schedule.games_each:
            event = self._schedule.event
            raise InputError(f"cannot resume: this {event} has already reached game {needed}, so --games is too low")
        for outcome in outcomes:
            self.tally.add(outcome)
        played = counted(len(outcomes), "game")
        announce(f"resuming after {played}" if outcomes else "no games to resume; starting afresh")

    def _call_the_roll(self, concurrency: int | None, scheduler: str | None) -> None:
        """Find a bad command or option, and any namesakes, before a game is saved. Of two, the first game does that."""
        if len(self._settings.engines) > 2:
            board = self._openings.get(0).board()
            jobs = [(engine, board) for engine in self._settings.engines]
            with running(_introduce, jobs, concurrency, scheduler) as names:
                self.tally.name_engines(dict(names))

    def _play_games(self, archive: Archive | None, concurrency: int | None, scheduler: str | None) -> None:
        with (
            progress_bar(self._schedule.games, "game", self.tally.table.games) as bar,
            running(play_game, self._unplayed(), concurrency, scheduler) as records,
        ):
            for record in records:
                if self.tally.wants(record.spec.number):
                    self._record(record, archive)
                    bar.set_postfix_str(running_score(self.tally), refresh=False)
                    bar.update()
                if self.tally.is_over:
                    return

    def _unplayed(self) -> Iterator[GameSpec]:
        engines, limits, rules = self._settings.engines, self._settings.limits, self._settings.adjudication
        has_warned = False
        for number in filter(self.tally.wants, self._schedule.numbers()):
            pair = self._schedule.opening(number)
            if pair == self._openings.count and not has_warned:
                announce(f"the openings repeat after {2 * pair} games, so the error bars may be too narrow")
                has_warned = True
            white, black = self._schedule.seats(number)
            opening = self._openings.get(pair)
            yield GameSpec(number, engines[white], engines[black], opening, limits[white], rules, limits[black])

    def _record(self, record: GameRecord, archive: Archive | None) -> None:
        spec, ending = record.spec, record.ending
        self.tally.name_engines({spec.white.seat: record.white_name, spec.black.seat: record.black_name})
        white, black = (self.tally.table.names[engine.seat] for engine in (spec.white, spec.black))
        outcome = Outcome(spec.number, white, black, ending.result, ending.fault, ending.culprit)
        if archive:
            archive.append(record, outcome)
        self.tally.add(outcome)
        if ending.fault:
            announce(f"round {round_name(outcome.number)}, {white} - {black}: {plain(ending.reason)}")


async def _introduce(pool: EnginePool, job: tuple[EngineSpec, chess.Board]) -> tuple[int, str]:
    spec, board = job
    (engine,) = await pool.engines(spec)
    engine.check_variant(board)
    return spec.seat, engine.name
