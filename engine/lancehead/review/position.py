"""Searches one position, and prints its best lines as they deepen."""

from collections.abc import Callable
from typing import NamedTuple

import chess
from chess.engine import InfoDict, Limit

from lancehead.coach.coach import Coach
from lancehead.coach.lines import Line
from lancehead.coach.scores import centipawns, is_tablebase, mates_in, score_text, winning_chances
from lancehead.coach.wording import side_name
from lancehead.engine.library import Engine
from lancehead.formats.diagram import diagram
from lancehead.review.summaries import JSON_VERSION, Json, line_json

_COMPARING = Limit(depth=16, nodes=300_000)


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


def show(engine: Engine, question: Question) -> Answer:
    board, side = question.board, side_name(question.board.turn)
    print(f"{diagram(board)}\n")
    if not any(board.legal_moves):
        print(f"{side} is {'checkmated' if board.is_check() else 'stalemated'}.")
        return Answer([], False)
    print(f"{side} to move. Scores are in pawns. They and the winning chances are White's.\n")
    print("depth  seconds    score  chances          nodes  line", flush=True)
    table = _Table(board)
    answer = search(engine, question, table.add)
    table.add(answer.infos)
    best, *others = (_line(board, info) for info in answer.infos)
    print()
    if question.limit.mate:
        length = mates_in(best.score)
        is_found = length and length <= question.limit.mate
        print(f"Mate in {length}." if is_found else f"No mate in {question.limit.mate} was found.")
    if question.moves:
        coach = Coach(engine, _COMPARING)
        for line in others:
            judgement = coach.compare(line, best)
            verdict = f": {judgement.mark.name}. {judgement.sentence}" if judgement else ""
            print(f"{_named(line)}{verdict}")
    print(f"Best {'of these' if question.moves else 'move'}: {_named(best)}", flush=True)
    return answer


def answer_json(board: chess.Board, answer: Answer) -> Json:
    lines = [{**line_json(_line(board, info)), "depth": info["depth"], "nodes": info["nodes"]} for info in answer.infos]
    return {"version": JSON_VERSION, "fen": board.fen(), "lines": lines}


def _line(board: chess.Board, info: InfoDict) -> Line:
    return Line(board, info["pv"], info["score"].relative)


def _named(line: Line) -> str:
    return f"{line.board.san(line.moves[0])} ({score_text(line.pov_score)})"


class _Table:
    def __init__(self, board: chess.Board) -> None:
        self._board = board
        self._last: object = None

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
