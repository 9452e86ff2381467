"""Searches one position, and prints its best lines as they deepen."""

from collections.abc import Callable
from typing import NamedTuple

import chess
from chess.engine import InfoDict, Limit

from lancehead.coach.scores import centipawns, is_tablebase, score_text, winning_chances
from lancehead.engine.library import Engine


class Question(NamedTuple):
    board: chess.Board
    limit: Limit  # with nothing set, the search goes on until Ctrl-C
    lines: int
    moves: list[chess.Move]  # to compare; empty for all


class Answer(NamedTuple):
    infos: list[InfoDict]  # best first; none if the game is over
    was_interrupted: bool


def search(engine: Engine, question: Question, on_depth: Callable[[list[InfoDict]], object]) -> Answer:
    """Ctrl-C ends the search, and its lines so far are the answer."""
    board, moves = question.board, question.moves
    if not (count := min(question.lines, len(moves) or board.legal_moves.count())):
        return Answer([], False)
    with engine.analysis(board, question.limit, multipv=count, root_moves=moves or None, game=object()) as analysis:
        infos: list[InfoDict] = []
        was_interrupted = False
        try:
            for info in analysis:
                if "pv" in info and not (info.get("lowerbound") or info.get("upperbound")):
                    infos = [*infos[: info["multipv"] - 1], info]
                    if len(infos) == count:
                        on_depth(infos)
        except KeyboardInterrupt:
            was_interrupted = True
            analysis.stop()
        analysis.wait()
        return Answer(analysis.multipv, was_interrupted)


class Table:
    """Prints the lines whenever they have changed."""

    def __init__(self, board: chess.Board) -> None:
        self._board = board
        self._last: object = None
        print("depth  seconds    score  chances          nodes  line", flush=True)

    def add(self, infos: list[InfoDict]) -> None:
        content = [(info["depth"], info["score"], info["pv"]) for info in infos]
        if content != self._last:
            gap = [""] if self._last and len(infos) > 1 else []
            print("\n".join([*gap, *map(self._row, infos)]), flush=True)
            self._last = content

    def _row(self, info: InfoDict) -> str:
        white, score = info["score"].white(), score_text(info["score"])
        if is_tablebase(white):
            score = "TB win" if centipawns(white) > 0 else "TB loss"
        figures = f"{info['depth']:>5}{info['time']:>9.2f}{score:>9}{winning_chances(white):>9.0%}{info['nodes']:>15,}"
        return f"{figures}  {self._board.variation_san(info['pv'])}"
