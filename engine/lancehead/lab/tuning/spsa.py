"""Simultaneous perturbation stochastic approximation (Spall, 1992). It knows nothing of chess.

Every parameter is shaken at once, up or down by a toss, and that version plays its mirror image. All then move a
little towards the winner. For any one parameter the others' tosses cancel out, so each game teaches all of them.
"""

import math
import random
from collections.abc import Sequence
from typing import NamedTuple

DEFAULT_RATE = 0.01
_SETTLING_TRIALS, _DECAY = 1000, 0.602

Signs = tuple[int, ...]


class Parameter(NamedTuple):
    name: str
    start: int
    low: int
    high: int
    step: float  # how far it is shaken

    def within_range(self, value: float) -> float:
        return min(max(value, self.low), self.high)


class Trial(NamedTuple):
    signs: Signs
    plus: tuple[int, ...]  # the values, each a step along its sign
    minus: tuple[int, ...]


class Spsa:
    """The rate depends on the trials so far, not on those to come, so a run can be ended or extended at any point."""

    def __init__(self, parameters: Sequence[Parameter], rate: float = DEFAULT_RATE) -> None:
        self.parameters = parameters
        self.values = [float(parameter.start) for parameter in parameters]
        self.trials = 0
        self._first_rate = rate
        self._squared_moves = 0.0

    @property
    def drift(self) -> float:
        """The standard deviation, in steps, by which chance alone would have moved a parameter that does nothing."""
        return math.sqrt(self._squared_moves)

    def propose(self, generator: random.Random) -> Trial:
        signs, plus, minus = [], [], []
        for parameter, value in zip(self.parameters, self.values, strict=True):
            sign = 1 if generator.random() < 0.5 else -1
            dither = generator.random()  # the engine takes whole numbers: 3.2 is 4 in a fifth of the trials
            signs.append(sign)
            plus.append(math.floor(parameter.within_range(value + sign * parameter.step) + dither))
            minus.append(math.floor(parameter.within_range(value - sign * parameter.step) + dither))
        return Trial(tuple(signs), tuple(plus), tuple(minus))

    def learn(self, signs: Signs, lead: int) -> None:
        """`lead` is the wins of a trial's `plus` less its losses. Trials may come back in any order."""
        move = lead * self._first_rate / (1 + self.trials / _SETTLING_TRIALS) ** _DECAY
        self.values = [
            parameter.within_range(value + move * sign * parameter.step)
            for parameter, value, sign in zip(self.parameters, self.values, signs, strict=True)
        ]
        self.trials += 1
        self._squared_moves += move**2
