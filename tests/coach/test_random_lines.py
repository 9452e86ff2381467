"""Whatever the moves, no detector fails, and what is said of a move is true on the board."""

import random

import chess
import pytest
from chess.engine import Cp

from coaching import StoredAnalyst
from lancehead.coach import kinds  # noqa: F401  (it loads the detectors)
from lancehead.coach.case import Case
from lancehead.coach.lines import Line, from_where_they_differ
from lancehead.coach.registry import CAUSES, IDEAS


def play(board, plies, generator):
    """Captures are likely, so that there are trades to talk about."""
    board, moves = board.copy(stack=False), []
    while len(moves) < plies and (legal := list(board.legal_moves)):
        moves += generator.choices(legal, [8 if board.is_capture(move) else 1 for move in legal])
        board.push(moves[-1])
    return moves


@pytest.mark.parametrize("seed", range(2))
def test_random_lines(seed, faults_of):
    generator = random.Random(seed)
    board = chess.Board.from_chess960_pos(generator.randrange(960)) if seed % 2 else chess.Board()
    for ply, move in enumerate(play(board, 75, generator)):
        if ply % 5 == 0:
            lines = (Line(board.copy(), play(board, 8, generator), Cp(score)) for score in (-100, 20))
            case = Case(StoredAnalyst(), *from_where_they_differ(*lines))
            for finding in filter(None, (detect(case) for detect in CAUSES)):
                assert finding.sentence.count(". ") == 0
            for point in filter(None, (detect(case.remedy) for detect in IDEAS)):
                assert not faults_of(f"{point.clause}.", case.better), (board.fen(), str(case.better))
        board.push(move)
