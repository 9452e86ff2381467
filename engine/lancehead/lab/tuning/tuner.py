"""Hands out trials to the workers, and records their results as they come."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count, islice

from lancehead.errors import InputError
from lancehead.files.progress import announce, progress_bar
from lancehead.lab.games.limits import Limit
from lancehead.lab.games.notation import plain
from lancehead.lab.games.openings import Openings
from lancehead.lab.games.referee import Adjudication
from lancehead.lab.players.command import IN_PROCESS
from lancehead.lab.players.player import EngineSpec, Options
from lancehead.lab.players.recorded import recorded_player
from lancehead.lab.players.workers import running
from lancehead.lab.tuning.pairs import Pair, play_pair
from lancehead.lab.tuning.record import Plan, Record, Tuning
from lancehead.lab.tuning.report import furthest_moved
from lancehead.lab.tuning.spsa import Parameter, Signs

MAX_SPOILED_PAIRS_IN_A_ROW = 10


@dataclass(frozen=True)
class Tuner:
    parameters: tuple[Parameter, ...]
    rate: float
    options: Options
    limit: Limit
    adjudication: Adjudication
    openings: Openings
    seed: int

    def plan(self) -> Plan:
        return Plan(
            self.parameters,
            self.rate,
            {name.lower(): value for name, value in self.options},
            str(self.limit),
            f"resign {self.adjudication.resign_score}, draw {self.adjudication.draw_score}",
            self.openings.fingerprint[:12],
            self.seed,
            recorded_player(EngineSpec(IN_PROCESS, self.options)),
        )

    def play(self, record: Record, games: int, concurrency: int | None, scheduler: str | None) -> None:
        """Until the record holds so many games, rounded up to whole pairs."""
        tuning, games = record.tuning, games + games % 2
        if tuning.games >= games:
            return
        signs: dict[int, Signs] = {}  # of the pairs being played
        pairs = islice(self._unplayed(tuning, signs), (games - tuning.games) // 2)
        spoiled = 0
        with (
            progress_bar(games, "game", tuning.games) as bar,
            running(play_pair, pairs, concurrency, scheduler) as results,
        ):
            for number, lead, faults in results:
                record.append(number, signs.pop(number), lead)
                bar.set_postfix_str(furthest_moved(tuning), refresh=False)
                bar.update(2)
                for fault in faults:
                    announce(f"pair {number + 1}: {plain(fault)}")
                spoiled = spoiled + 1 if faults else 0
                if spoiled == MAX_SPOILED_PAIRS_IN_A_ROW:
                    raise InputError(f"games were forfeited in {spoiled} pairs in a row, so they teach nothing")

    def _unplayed(self, tuning: Tuning, signs: dict[int, Signs]) -> Iterator[Pair]:
        """A pair is made only when a worker is free for it, so that it has the latest values."""
        for number in count():
            if number not in tuning.played:
                trial = tuning.spsa.propose(random.Random(f"tuning {self.seed} {number}"))
                signs[number] = trial.signs
                plus, minus = self._as_options(tuning, trial.plus), self._as_options(tuning, trial.minus)
                yield Pair(number, self.options, plus, minus, self.openings.get(number), self.limit, self.adjudication)

    def _as_options(self, tuning: Tuning, values: Sequence[int]) -> Options:
        """An earlier release's tuning may hold parameters that have since gone, or wider ranges."""
        tried = {each.name: value for each, value in zip(tuning.plan.parameters, values, strict=True)}
        return tuple(
            (name, str(min(max(tried[name], low), high))) for name, _, low, high, _ in self.parameters if name in tried
        )
