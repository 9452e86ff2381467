"""A match: which games to play, and the bookkeeping as they finish."""

import os
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import astuple, dataclass
from pathlib import Path

import chess

from lancehead.errors import InputError
from lancehead.files.inputs import check_not_an_input
from lancehead.files.progress import announce, progress_bar
from lancehead.games.game import GameRecord, GameSpec, play_game
from lancehead.games.limits import Limit
from lancehead.games.notation import plain
from lancehead.games.openings import load_openings
from lancehead.games.referee import Adjudication, open_tablebase
from lancehead.match.archive import Archive, open_archive
from lancehead.match.notation import round_name
from lancehead.match.report import running_score
from lancehead.match.statistics import Sprt
from lancehead.match.tally import Outcome, Tally, seat_of
from lancehead.players.player import EngineSpec
from lancehead.players.workers import running


@dataclass(frozen=True)
class MatchSettings:
    engines: tuple[EngineSpec, EngineSpec]
    games: int
    limit: Limit
    adjudication: Adjudication
    openings: Path | None = None
    encoding: str | None = None
    chess960: bool = False
    seed: int = 0
    sprt: Sprt | None = None
    names: tuple[str, str] | None = None


class Match:
    """`tally` is the score so far, also after `play` has been interrupted."""

    def __init__(self, settings: MatchSettings) -> None:
        self._settings = settings
        self._openings = load_openings(settings.openings, settings.chess960, settings.seed, settings.encoding)
        first, second = settings.engines
        self.tally = Tally(settings.names or (first.command, second.command))

    def play(self, pgn: Path | None, resume: bool, concurrency: int | None, scheduler: str | None) -> None:
        if pgn:
            check_not_an_input(pgn, [self._settings.openings])
        if not scheduler:
            self._check_this_machine(concurrency or 1)
        with ExitStack() as stack:
            archive = stack.enter_context(open_archive(pgn, self._identity(), resume)) if pgn else None
            if archive and resume:
                self._resume(archive)
            if self._is_over():
                return
            bar = stack.enter_context(progress_bar(self._settings.games, "game", self.tally.games))
            for record in stack.enter_context(running(play_game, self._unplayed(), concurrency, scheduler)):
                self._record(record, archive)
                bar.set_postfix_str(running_score(self.tally, self._settings.sprt), refresh=False)
                bar.update()
                if self._is_over():
                    return

    def _check_this_machine(self, concurrency: int) -> None:
        if folders := self._settings.adjudication.syzygy:
            open_tablebase(folders)  # to refuse a bad folder before any engine starts
        limit, cores = self._settings.limit, os.cpu_count() or concurrency
        if (limit.clock or limit.seconds) and concurrency > cores:
            announce(f"{concurrency} timed games on {cores} cores will take time from one another")

    def _identity(self) -> dict[str, object]:
        """What must stay the same for games to belong to one match. Changing this needs a new archive version."""
        settings, limit = self._settings, self._settings.limit
        return {
            "engines": ([engine.command for engine in settings.engines], settings.names),
            "options": [
                sorted({name.lower(): value for name, value in engine.options}.items()) for engine in settings.engines
            ],
            "limit": (str(limit), limit.margin),
            "openings": (self._openings.fingerprint, settings.chess960),
            "seed": settings.seed,
            "adjudication": astuple(settings.adjudication),
            "sprt": settings.sprt and astuple(settings.sprt),
        }

    def _resume(self, archive: Archive) -> None:
        outcomes = archive.recover()
        if (needed := max((outcome.number + 1 for outcome in outcomes), default=0)) > self._settings.games:
            raise InputError(f"cannot resume: this match has already reached game {needed}, so --games is too low")
        for outcome in outcomes:
            self.tally.add(outcome)
        announce(f"resuming after {len(outcomes)} games" if outcomes else "no games to resume; starting afresh")

    def _is_over(self) -> bool:
        sprt = self._settings.sprt
        return self.tally.games == self._settings.games or bool(sprt and sprt.verdict(self.tally.pairs))

    def _unplayed(self) -> Iterator[GameSpec]:
        settings = self._settings
        for number in range(settings.games):
            if number in self.tally.half_points:
                continue
            if self._openings.count and number == 2 * self._openings.count:
                announce(f"the openings repeat after {number} games, so the error bars may be too narrow")
            white, black = (settings.engines[seat_of(number, side)] for side in (chess.WHITE, chess.BLACK))
            yield GameSpec(number, white, black, self._openings.get(number // 2), settings.limit, settings.adjudication)

    def _record(self, record: GameRecord, archive: Archive | None) -> None:
        ending = record.ending
        white, black = self._names(record)
        outcome = Outcome(record.spec.number, white, black, ending.result, ending.fault, ending.culprit)
        if archive:
            archive.append(record, outcome)
        self.tally.add(outcome)
        if ending.fault:
            announce(f"round {round_name(outcome.number)}, {white} - {black}: {plain(ending.reason)}")

    def _names(self, record: GameRecord) -> tuple[str, str]:
        seats = [seat_of(record.spec.number, side) for side in (chess.WHITE, chess.BLACK)]
        given = self._settings.names
        white, black = map(plain, [given[seat] for seat in seats] if given else [record.white_name, record.black_name])
        return (white, black) if white != black else (f"{white} ({seats[0] + 1})", f"{black} ({seats[1] + 1})")
