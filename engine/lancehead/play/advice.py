"""What the engine tells the person: hints, reasons and warnings. It is always at full strength for these."""

from typing import NamedTuple

import chess
from chess.engine import Limit

from lancehead.coach import marks
from lancehead.coach.coach import Coach
from lancehead.coach.findings import Finding
from lancehead.coach.judgement import Judgement
from lancehead.coach.lines import Line
from lancehead.coach.scores import centipawns
from lancehead.coach.wording import move_text
from lancehead.engine.library import Engine

LIMIT = Limit(depth=14, nodes=200_000)
_LEVEL, _WORSE = 20, -75  # centipawns, for the engine
_LATE_MOVE, _FEW_PIECES = 30, 12


class Advice(NamedTuple):
    text: str  # whole sentences
    move: chess.Move | None  # that it is about
    line: Line  # from the position before that move
    judgement: Judgement | None = None
    finding: Finding | None = None  # what to draw


class Adviser:
    """Give it an engine of its own, or a weak opponent would find its deep searches in the hash."""

    def __init__(self, engine: Engine) -> None:
        self._coach = Coach(engine, LIMIT)

    def hint(self, board: chess.Board) -> Advice:
        finding = self._coach.hint(board)
        move = finding.line.moves[0]
        return Advice(f"Try {move_text(board, move)}. {finding}", move, finding.line, finding=finding)

    def warning(self, board: chess.Board, move: chess.Move) -> Advice | None:
        """The verdict on a move, if it is a mistake or a blunder."""
        judgement = self._coach.judge(board, move)
        if not (judgement and judgement.mark in (marks.MISTAKE, marks.BLUNDER)):
            return None
        return Advice(judgement.verdict, move, judgement.played, judgement, judgement.finding)

    def why(self, board: chess.Board, move: chess.Move) -> Advice:
        """What a move does, and where it leads."""
        judgement = self._coach.explain(board, move)
        text = f"{judgement.verdict}\n{self._coach.outlook(judgement.played)}"
        return Advice(text, move, judgement.played, judgement, judgement.finding)

    def assessment(self, board: chess.Board) -> Advice:
        line = self._coach.best(board)
        return Advice(self._coach.outlook(line), None, line)

    def refusal_of_draw(self, board: chess.Board) -> str | None:
        """The person is to move. The engine agrees when it stands worse, or when a level game has run its course."""
        lead = -centipawns(self._coach.best(board).score)
        is_late = board.fullmove_number >= _LATE_MOVE or board.occupied.bit_count() <= _FEW_PIECES
        if lead <= (_LEVEL if is_late else _WORSE):
            return None
        return "it thinks that it stands better" if lead > _LEVEL else "there is a lot of play left"
