"""Words a search's reports as `info` and `bestmove` lines."""

import chess

from lancehead.engine.search.reports import Effort, Line, Listener, Report
from lancehead.options import Settings
from lancehead.ui.uci.output import NULL_BEST_MOVE, Output


class Reporter(Listener):
    def __init__(self, output: Output) -> None:
        self._output = output
        self._shows_wdl = False

    def on_start(self, settings: Settings) -> None:
        self._shows_wdl = settings.show_wdl

    def on_report(self, report: Report) -> None:
        self._output.send(*self._info_lines(report))

    def on_current_move(self, move: chess.Move, number: int, depth: int, effort: Effort) -> None:
        self._output.send(f"info depth {depth} currmove {move.uci()} currmovenumber {number} {_effort(effort)}")

    def last_lines(self, report: Report) -> list[str]:
        """The best move comes from the same record as the last line, so the two cannot disagree."""
        moves = [move.uci() for move in report.lines[0].moves[:2]]
        return [*self._info_lines(report), f"bestmove {' ponder '.join(moves)}" if moves else NULL_BEST_MOVE]

    def _info_lines(self, report: Report) -> list[str]:
        return [
            f"info depth {line.depth} seldepth {line.selective_depth} multipv {rank} {self._score(line)} "
            + _effort(report.effort)
            + (f" pv {' '.join([move.uci() for move in line.moves])}" if line.moves else "")
            for rank, line in enumerate(report.lines, start=1)
        ]

    def _score(self, line: Line) -> str:
        score = f"score cp {line.centipawns}" if line.mate is None else f"score mate {line.mate}"
        bound = "" if line.bound == "exact" else f" {line.bound}bound"
        chances = " wdl {} {} {}".format(*line.wdl) if self._shows_wdl else ""
        return score + bound + chances


def _effort(effort: Effort) -> str:
    return (
        f"nodes {effort.nodes} nps {effort.nodes_per_second} hashfull {effort.permille_full} "
        f"tbhits {effort.tablebase_hits} time {int(1000 * effort.seconds)}"
    )
