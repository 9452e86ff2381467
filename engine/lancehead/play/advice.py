"""What the engine tells the person: hints, reasons and warnings. It is always at full strength for these."""

from typing import NamedTuple

import chess
from chess.engine import Limit

from lancehead.coach import marks
from lancehead.coach.coach import Coach
from lancehead.coach.lines import Line
from lancehead.coach.scores import centipawns, score_text
from lancehead.coach.wording import line_text, move_text
from lancehead.engine.evaluation.explanation import in_pawns
from lancehead.engine.library import Engine

LIMIT = Limit(depth=14, nodes=200_000)
_LEVEL, _WORSE = 20, -75  # centipawns, for the engine
_LATE_MOVE, _FEW_PIECES = 30, 12
_NOTABLE = 10  # centipawns of one group of features
_PASSING = "Tempo"  # having the move says only where the line was cut


class Advice(NamedTuple):
    text: str  # whole sentences
    move: chess.Move | None  # that it is about
    line: Line  # from the position before that move
    judgement: marks.Judgement | None = None


class Adviser:
    """Give it an engine of its own, or a weak opponent would find its deep searches in the hash."""

    def __init__(self, engine: Engine) -> None:
        self._engine, self._coach = engine, Coach(engine, LIMIT)

    def hint(self, board: chess.Board) -> Advice:
        line = self._coach.best(board)
        move = line.moves[0]
        return Advice(f"Try {move_text(board, move)}. {self._coach.purpose(board, move) or ''}".rstrip(), move, line)

    def warning(self, board: chess.Board, move: chess.Move) -> Advice | None:
        """The verdict on a move, if it is a mistake or a blunder."""
        judgement = self._coach.judge(board, move)
        if not (judgement and judgement.mark in (marks.MISTAKE, marks.BLUNDER)):
            return None
        return Advice(_verdict(board, move, judgement), move, judgement.played, judgement)

    def why(self, board: chess.Board, move: chess.Move) -> Advice:
        """What a move does, and where it leads."""
        if judgement := self._coach.judge(board, move):
            verdict = _verdict(board, move, judgement)
        else:
            verdict = f"{move_text(board, move)} is sound. {self._coach.purpose(board, move) or ''}".rstrip()
        line = judgement.played if judgement else self._coach.analyst.after(board, move)
        return Advice(f"{verdict}\n{self._outlook(line)}", move, line, judgement)

    def assessment(self, board: chess.Board) -> Advice:
        line = self._coach.best(board)
        return Advice(self._outlook(line), None, line)

    def refusal_of_draw(self, board: chess.Board) -> str | None:
        """The person is to move. The engine agrees when it stands worse, or when a level game has run its course."""
        lead = -centipawns(self._coach.best(board).score)
        is_late = board.fullmove_number >= _LATE_MOVE or board.occupied.bit_count() <= _FEW_PIECES
        if lead <= (_LEVEL if is_late else _WORSE):
            return None
        return "it thinks that it stands better" if lead > _LEVEL else "there is a lot of play left"

    def _outlook(self, line: Line) -> str:
        line = self._coach.analyst.follow(line).shown()
        text = f"Play may go {line_text(line.board, line.moves)} ({score_text(line.pov_score)}; scores are for White)."
        if line.score.is_mate() or (end := line.end()).is_game_over():
            return text
        groups = [group for group in self._engine.explain(end).groups if group.name != _PASSING]
        groups = sorted(groups, key=lambda group: -abs(group.net))[:3]
        parts = ", ".join(f"{group.name} {in_pawns(group.net)}" for group in groups if abs(group.net) >= _NOTABLE)
        return f"{text}\nWhat counts most after that: {parts}." if parts else text


def _verdict(board: chess.Board, move: chess.Move, judgement: marks.Judgement) -> str:
    name = judgement.mark.name
    article = "an" if name[0] in "aeiou" else "a"
    return f"{move_text(board, move)}{judgement.mark.symbol} is {article} {name}. {judgement.sentence}"
