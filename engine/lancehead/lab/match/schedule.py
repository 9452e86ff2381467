"""Who plays each game. A match is the schedule that has one pairing.

Engines are known by their seats, and games by their numbers, both from 0. Games 2n and 2n + 1 are a pair: one pairing,
one opening, and the colours swapped. Every pairing plays an opening before any goes on to the next, so a run that is
cut short is still fair, and a longer one begins with the same games.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

from lancehead.lab.ratings.crosstable import Pairing


@dataclass(frozen=True)
class Schedule:
    engines: int
    games_each: int
    """For each pairing."""
    gauntlet: bool = False

    @cached_property
    def pairings(self) -> list[Pairing]:
        return [pairing for pairing in combinations(range(self.engines), 2) if not self.gauntlet or pairing[0] == 0]

    @property
    def event(self) -> str:
        return "match" if self.engines == 2 else "tournament"

    @property
    def games(self) -> int:
        return self.games_each * len(self.pairings)

    def numbers(self) -> Iterator[int]:
        """If `games_each` is odd, the last pairs lack their second games."""
        every = range((self.games_each + 1) // 2 * 2 * len(self.pairings))
        return (number for number in every if self.place_in_pairing(number) < self.games_each)

    def pairing(self, number: int) -> Pairing:
        return self.pairings[number // 2 % len(self.pairings)]

    def opening(self, number: int) -> int:
        return number // 2 // len(self.pairings)

    def place_in_pairing(self, number: int) -> int:
        return 2 * self.opening(number) + number % 2

    def seats(self, number: int) -> tuple[int, int]:
        """White's and Black's. Who begins a pair alternates between pairings, to share out the odd games."""
        first, second = self.pairing(number)
        return (first, second) if (number + second - first) % 2 else (second, first)
