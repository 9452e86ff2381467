"""Who scored what against whom. Players are numbers from 0, and points are counted in halves."""

from collections import defaultdict
from collections.abc import Hashable
from typing import NamedTuple

WHITE_HALF_POINTS = {"0-1": 0, "1/2-1/2": 1, "1-0": 2}

Pairing = tuple[int, int]
"""Two players, the lower number first."""


class Score(NamedTuple):
    wins: int = 0
    draws: int = 0
    losses: int = 0

    @property
    def games(self) -> int:
        return sum(self)

    @property
    def points(self) -> float:
        return self.wins + self.draws / 2

    def opposite(self) -> "Score":
        return Score(self.losses, self.draws, self.wins)

    def plus(self, other: "Score") -> "Score":
        return Score(self.wins + other.wins, self.draws + other.draws, self.losses + other.losses)


_SCORES = (Score(losses=1), Score(draws=1), Score(wins=1))


class HeadToHead:
    """The games of one pairing, from its first player's side. `pairs` and `singles` count them by half points."""

    def __init__(self) -> None:
        self.score = Score()
        self.pairs = [0] * 5
        self.singles = [0] * 3
        self._unpaired: dict[tuple[Hashable, bool], list[int]] = {}

    def add(self, half_points: int, as_white: bool, opening: Hashable) -> None:
        """Two games with the same `opening` and opposite colours are a pair."""
        self.score = self.score.plus(_SCORES[half_points])
        if partners := self._unpaired.get((opening, not as_white)):
            partner = partners.pop()
            self.singles[partner] -= 1
            self.pairs[half_points + partner] += 1
        else:
            self._unpaired.setdefault((opening, as_white), []).append(half_points)
            self.singles[half_points] += 1


class Crosstable:
    def __init__(self) -> None:
        self.games = 0
        self.names: dict[int, str] = {}
        self.totals: defaultdict[int, Score] = defaultdict(Score)
        self.pairings: dict[Pairing, HeadToHead] = {}

    def add(self, white: int, black: int, result: str, opening: Hashable) -> None:
        half_points = WHITE_HALF_POINTS[result]
        self.games += 1
        self.totals[white] = self.totals[white].plus(_SCORES[half_points])
        self.totals[black] = self.totals[black].plus(_SCORES[2 - half_points])
        head_to_head = self.pairings.setdefault((min(white, black), max(white, black)), HeadToHead())
        head_to_head.add(half_points if white < black else 2 - half_points, white < black, opening)

    def head_to_head(self, pairing: Pairing) -> HeadToHead:
        return self.pairings.get(pairing) or HeadToHead()

    def score(self, player: int, opponent: int) -> Score:
        if player > opponent:
            return self.score(opponent, player).opposite()
        return self.head_to_head((player, opponent)).score
