"""Which moves catch a person's eye. tools/fit_instinct.py fits each trait's weight to the moves of club players."""

import json
import math
import random
from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path

import chess

from lancehead.engine.search.sparring.traits import Glance

WEIGHTS_FILE = Path(__file__).parents[3] / "data" / "instinct.json"


def instinct(board: chess.Board, moves: Iterable[chess.Move]) -> dict[chess.Move, float]:
    """Each move's appeal. One with an appeal greater by 1 is played e times as often."""
    glance, weights = Glance(board), _weights()
    return {move: sum(weights.get(trait, 0.0) for trait in glance.traits(move)) for move in moves}


class Attention:
    """What a player notices during one turn. A reply that is overlooked after one move tends to be so after all."""

    def __init__(self, focus: float, rng: random.Random) -> None:
        self._focus = focus
        # With Gumbel noise on the appeals, taking the greatest is drawing without replacement by their odds.
        self._luck: dict[chess.Move, float] = defaultdict(lambda: -math.log(rng.expovariate(1) or math.ulp(0)))

    def notice(self, appeals: Mapping[chess.Move, float], count: int) -> list[chess.Move]:
        """So many of the moves, most likely the appealing ones."""
        return sorted(appeals, key=lambda move: -self._focus * appeals[move] - self._luck[move])[:count]


@cache
def _weights() -> dict[str, float]:
    return dict(json.loads(WEIGHTS_FILE.read_bytes()))
