"""Prints a position's best lines as the search deepens."""

import chess

from lancehead.analysis.wording import score_text
from lancehead.engine.controller import Controller
from lancehead.engine.translation import to_score
from lancehead.formats.diagram import diagram
from lancehead.search.limits import Control, Limits
from lancehead.search.reports import Listener, Report


def show_best_lines(controller: Controller, board: chess.Board, limits: Limits) -> None:
    side = chess.COLOR_NAMES[board.turn].title()
    print(f"{diagram(board)}\n")
    if not any(board.legal_moves):
        print(f"{side} is {'checkmated' if board.is_check() else 'stalemated'}.")
        return
    print(f"{side} to move. Scores are in pawns, for White.\n\ndepth  seconds    score  line", flush=True)
    table = _Table(board)
    report = controller.search(board, limits, Control(), table)
    table.on_report(report)
    best = report.lines[0]
    print(f"\nBest move: {board.san(best.moves[0])} ({score_text(to_score(best, board.turn))})")


class _Table(Listener):
    def __init__(self, board: chess.Board) -> None:
        self._board = board.copy()
        self._last: Report | None = None

    def on_report(self, report: Report) -> None:
        if report.lines[0].bound != "exact" or (self._last and self._last.lines == report.lines):
            return
        rows = [""] if self._last and len(report.lines) > 1 else []
        for line in report.lines:
            score, moves = score_text(to_score(line, self._board.turn)), self._board.variation_san(line.moves)
            rows.append(f"{line.depth:>5}{report.effort.seconds:>9.2f}{score:>9}  {moves}")
        print("\n".join(rows), flush=True)
        self._last = report
