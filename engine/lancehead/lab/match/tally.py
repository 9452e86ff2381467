"""The state of a match or tournament: the results, the engines' names and faults, and what is left to play."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

import chess

from lancehead.lab.games.notation import plain
from lancehead.lab.match.schedule import Schedule
from lancehead.lab.ratings.crosstable import Crosstable, Pairing
from lancehead.lab.ratings.sprt import Sprt
from lancehead.play.rules import Fault


@dataclass(frozen=True)
class Outcome:
    """What the score needs to know of a game, whether just played or read back."""

    number: int
    white: str
    black: str
    result: str
    fault: Fault | None = None
    culprit: chess.Color | None = None


class Tally:
    def __init__(self, schedule: Schedule, sprt: Sprt | None) -> None:
        self.schedule = schedule
        self.sprt = sprt
        self.table = Crosstable()
        self.faults: list[Counter[Fault]] = [Counter() for _ in range(schedule.engines)]
        self._played: set[int] = set()
        self._finished: set[Pairing] = set()

    @property
    def is_over(self) -> bool:
        return len(self._finished) == len(self.schedule.pairings)

    def wants(self, number: int) -> bool:
        """A pairing takes no game after its verdict, not even one that had begun."""
        return number not in self._played and self.schedule.pairing(number) not in self._finished

    def name_engines(self, names: Mapping[int, str]) -> None:
        """By seat. An engine keeps its first name, and namesakes are told apart by their seats."""
        wanted = {seat: plain(name) for seat, name in names.items()}
        uses = Counter(wanted.values())
        for seat, name in wanted.items():
            self.table.names.setdefault(seat, name if uses[name] == 1 else f"{name} ({seat + 1})")

    def add(self, outcome: Outcome) -> None:
        white, black = self.schedule.seats(outcome.number)
        self._played.add(outcome.number)
        self.table.names |= {white: outcome.white, black: outcome.black}
        self.table.add(white, black, outcome.result, self.schedule.opening(outcome.number))
        if outcome.fault and outcome.culprit is not None:
            self.faults[white if outcome.culprit == chess.WHITE else black][outcome.fault] += 1
        self._note_if_finished(self.schedule.pairing(outcome.number))

    def _note_if_finished(self, pairing: Pairing) -> None:
        games = self.table.head_to_head(pairing)
        if games.score.games == self.schedule.games_each or (self.sprt and self.sprt.verdict(games.pairs)):
            self._finished.add(pairing)
