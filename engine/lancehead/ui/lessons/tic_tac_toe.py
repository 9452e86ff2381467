"""Tic-tac-toe, whose whole tree can be searched. A state is its nine cells, row by row from the top."""

import re
from collections.abc import Sequence
from functools import cache

from lancehead.errors import InputError

EMPTY = "."
_LINES = ((0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6))


class TicTacToe:
    title = "Tic-tac-toe"
    sides: Sequence[str] = ("X", "O")
    has_opposite_interests = True
    scale = (
        "Values are for X: +1 is a win, 0 a draw and -1 a loss. "
        "An unfinished game counts 0.1 for each line that is still open to X, less those open to O."
    )

    def __init__(self, cells: str = 9 * EMPTY) -> None:
        self._cells = cells

    @classmethod
    def parse(cls, text: str) -> "TicTacToe":
        """Read a position such as `X../.O./...`. No text means the empty grid."""
        cells = re.sub(r"[-_]", EMPTY, re.sub(r"[\s/|]", "", text.upper())) or 9 * EMPTY
        if not re.fullmatch(r"[XO.]{9}", cells):
            raise InputError(f"bad grid {text[:40]!r}: write nine cells of X, O or a dot, as in X../.O./...")
        if cells.count("X") - cells.count("O") not in (0, 1):
            raise InputError(f"impossible grid {text[:40]!r}: X begins, so it has as many marks as O, or one more")
        return cls(cells)

    def initial_state(self) -> str:
        return self._cells

    def player(self, state: str) -> int:
        return 1 - state.count(EMPTY) % 2

    def actions(self, state: str) -> list[int]:
        return [cell for cell, mark in enumerate(state) if mark == EMPTY]

    def result(self, state: str, action: int) -> str:
        return state[:action] + self.sides[self.player(state)] + state[action + 1 :]

    def is_terminal(self, state: str) -> bool:
        return EMPTY not in state or _winner(state) is not None

    def utility(self, state: str) -> Sequence[float]:
        winner = _winner(state)
        return (1, -1) if winner == "X" else (-1, 1) if winner == "O" else (0, 0)

    def estimate(self, state: str) -> Sequence[float]:
        lines = [state[a] + state[b] + state[c] for a, b, c in _LINES]
        lead = sum(("O" not in line) - ("X" not in line) for line in lines) / 10
        return lead, -lead

    def action_text(self, state: str, action: int) -> str:
        return f"{self.sides[self.player(state)]} {'abc'[action % 3]}{3 - action // 3}"

    def value_text(self, value: float) -> str:
        return f"{value:+g}" if value else "0"

    def picture(self) -> str:
        rows = [f"{3 - row}  {' '.join(self._cells[3 * row : 3 * row + 3])}" for row in range(3)]
        return "\n".join([*rows, "", "   a b c"])


@cache
def _winner(cells: str) -> str | None:
    return next((cells[a] for a, b, c in _LINES if cells[a] == cells[b] == cells[c] != EMPTY), None)
