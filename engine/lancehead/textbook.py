"""Minimax and alpha-beta as the textbooks give them, for any game. Start here to learn how the engine thinks.

The compiled search computes the same value, only much sooner, and the tests hold it to that. This module is public:
docs/tree.md shows how to add a game, and `lancehead tree` draws what these functions do.
"""

import math
from collections.abc import Callable, Iterable, Sequence
from typing import Protocol, TypeVar

__all__ = ["Game", "alpha_beta", "minimax"]

State = TypeVar("State")
Action = TypeVar("Action")


class Game(Protocol[State, Action]):
    """A game of turns with nothing hidden. Players are numbered from 0."""

    def initial_state(self) -> State:
        """Where the game begins."""

    def player(self, state: State) -> int:
        """Whose turn it is."""

    def actions(self, state: State) -> Iterable[Action]:
        """What that player may do: at least one thing, unless the game is over."""

    def result(self, state: State, action: Action) -> State:
        """The next state. The old one must stay as it is."""

    def is_terminal(self, state: State) -> bool:
        """Whether the game is over."""

    def utility(self, state: State) -> Sequence[float]:
        """What a finished game is worth to each player."""


def minimax(game: Game[State, Action], state: State) -> tuple[Sequence[float], Action | None]:
    """Each player's utility when all, however many, do their best for themselves; and the action that leads there."""
    if game.is_terminal(state):
        return game.utility(state), None
    player = game.player(state)
    outcomes = ((minimax(game, game.result(state, action))[0], action) for action in game.actions(state))
    return max(outcomes, key=lambda outcome: outcome[0][player])


def alpha_beta(
    game: Game[State, Action],
    state: State,
    depth: float = math.inf,
    estimate: Callable[[State], float] = lambda state: 0,
    alpha: float = -math.inf,
    beta: float = math.inf,
) -> tuple[float, Action | None]:
    """Minimax for two players with opposite interests: player 0's value `depth` turns ahead, and the best action.

    `estimate` guesses that value where the game goes on. Player 0 is already sure of `alpha` elsewhere, and player 1
    of `beta`. Once they meet, one of the two will avoid this state, so its other actions need no look.
    """
    if game.is_terminal(state):
        return game.utility(state)[0], None
    if depth <= 0:
        return estimate(state), None
    maximising = game.player(state) == 0
    best, best_action = -math.inf if maximising else math.inf, None
    for action in game.actions(state):
        value, _ = alpha_beta(game, game.result(state, action), depth - 1, estimate, alpha, beta)
        if best_action is None or (value > best if maximising else value < best):
            best, best_action = value, action
        alpha, beta = (max(alpha, best), beta) if maximising else (alpha, min(beta, best))
        if alpha >= beta:
            break
    return best, best_action
