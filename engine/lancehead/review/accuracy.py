"""Accuracy and average loss by lichess's formulas (lichess.org/page/accuracy), so that the figures can be compared."""

import math
from collections.abc import Sequence
from statistics import fmean, harmonic_mean, pstdev
from typing import NamedTuple

import chess
from chess.engine import PovScore

from lancehead.coach.scores import centipawns

_CEILING = 1000  # centipawns; a mate counts as this


class Grade(NamedTuple):
    """Of one move."""

    accuracy: float  # from 0 to 100
    weight: float  # how much the score was swinging at the time
    loss: int  # in centipawns


def grade_moves(scores: Sequence[PovScore], first: chess.Color) -> list[Grade]:
    """`scores` has one for the start and one after each move."""
    values = [max(-_CEILING, min(centipawns(score.white()), _CEILING)) for score in scores]
    percents = [100 / (1 + math.exp(-0.00368208 * value)) for value in values]
    width = max(2, min((len(scores) - 1) // 10, 8))
    grades = []
    for ply in range(len(scores) - 1):
        sign = 1 if (ply % 2 == 0) == first else -1
        fall = max(sign * (percents[ply] - percents[ply + 1]), 0)
        accuracy = 103.1668 * math.exp(-0.04354 * fall) - 3.1669 + 1  # the last point allows for the engine's errors
        window = percents[max(ply + 2 - width, 0) :][:width]
        loss = max(sign * (values[ply] - values[ply + 1]), 0)
        grades.append(Grade(max(0, min(accuracy, 100)), max(0.5, min(pstdev(window), 12)), loss))
    return grades


def accuracy_of(grades: Sequence[Grade]) -> float:
    """Of one player's moves in one game. The harmonic mean keeps a blunder from being lost among easy moves."""
    weighted = fmean([grade.accuracy for grade in grades], [grade.weight for grade in grades])
    return (weighted + harmonic_mean([max(grade.accuracy, 1) for grade in grades])) / 2


def average_loss(grades: Sequence[Grade]) -> float:
    return fmean(grade.loss for grade in grades)
