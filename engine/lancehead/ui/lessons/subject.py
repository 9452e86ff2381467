"""What a lesson needs of a game, besides its rules."""

from collections.abc import Sequence
from typing import Protocol

from lancehead.textbook import Action, Game, State


class Subject(Game[State, Action], Protocol):
    title: str
    sides: Sequence[str]  # the players' names
    has_opposite_interests: bool  # two players, and what one gains the other loses
    scale: str  # a sentence that says what the values mean

    def estimate(self, state: State) -> Sequence[float]:
        """Like `utility`, but a guess, for a game that goes on."""

    def action_text(self, state: State, action: Action) -> str: ...

    def value_text(self, value: float) -> str: ...

    def picture(self) -> str:
        """The initial state, as lines of text."""
