"""What a score means: the chances of a win, a draw and a loss, as seen in Lancehead's games against itself.

The chance of a win is a logistic curve in the search's value, and that of a loss is its mirror image. The curve's
midpoint and spread depend on the material left. Reported scores are scaled to put the midpoint at 100 centipawns.
"""

import math
from typing import NamedTuple

import chess

FULL_MATERIAL = 78
LEAST_MATERIAL = 14  # below this the games are too few, and too peculiar, to go by
MAX_CENTIPAWNS = 19_000  # greater scores are kept for tablebase wins


class Wdl(NamedTuple):
    """In permille, summing to 1000."""

    win: int
    draw: int
    loss: int


class Curve(NamedTuple):
    midpoint: float  # the value that wins half of the games
    spread: float  # so much more multiplies the odds of a win by e

    def win_chance(self, value: float) -> float:
        return (1 + math.tanh((value - self.midpoint) / self.spread / 2)) / 2

    def wdl(self, value: int) -> Wdl:
        win, loss = round(1000 * self.win_chance(value)), round(1000 * self.win_chance(-value))
        return Wdl(win, 1000 - win - loss, loss)

    def centipawns(self, value: int) -> int:
        return max(-MAX_CENTIPAWNS, min(round(100 * value / self.midpoint), MAX_CENTIPAWNS))


# Printed by tools/fit_chances.py. Fit them again whenever the weights change.
ENDING = Curve(midpoint=162, spread=35)
OPENING = Curve(midpoint=74, spread=53)


def material_of(board: chess.Board) -> int:
    """Of both sides, counting 1, 3, 3, 5 and 9."""
    minors = board.knights | board.bishops
    return board.pawns.bit_count() + 3 * minors.bit_count() + 5 * board.rooks.bit_count() + 9 * board.queens.bit_count()


def opening_share(material: int) -> float:
    return max(0.0, min((material - LEAST_MATERIAL) / (FULL_MATERIAL - LEAST_MATERIAL), 1.0))


def curve_for(material: int) -> Curve:
    share = opening_share(material)
    return Curve(*(late + share * (early - late) for late, early in zip(ENDING, OPENING, strict=True)))


def to_centipawns(value: int, board: chess.Board) -> int:
    """Scale an evaluation, or a search value that proves nothing, for people to read."""
    return curve_for(material_of(board)).centipawns(value)


def from_centipawns(centipawns: float, board: chess.Board) -> int:
    """Undo `to_centipawns`, up to its rounding."""
    return round(centipawns * curve_for(material_of(board)).midpoint / 100)


def to_wdl(value: int, board: chess.Board) -> Wdl:
    """For the side whose value it is."""
    return curve_for(material_of(board)).wdl(value)
