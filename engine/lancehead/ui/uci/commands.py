"""Carries out the commands that need the engine, one at a time."""

import threading
import time

import chess

from lancehead.compiled.board.perft import MAX_PERFT_DEPTH
from lancehead.compiled.search.values import MAX_DEPTH
from lancehead.engine.controller import Controller
from lancehead.engine.search.limits import Control
from lancehead.errors import InputError
from lancehead.formats.diagram import diagram
from lancehead.options import Option
from lancehead.ui.uci.output import NULL_BEST_MOVE, Output
from lancehead.ui.uci.parse import PositionReader, parse_go, parse_numbers
from lancehead.ui.uci.report import Reporter

COLD_START_SECONDS = 4.0  # `isready` gives the compiler this long; the least patient client allows 10


class Commands:
    def __init__(self, output: Output) -> None:
        self._ready_by = time.monotonic() + COLD_START_SECONDS
        self._output = output
        self._controller = Controller(output.tell)
        self._reader = PositionReader()
        self._board: chess.Board | None = chess.Board()

    def confirm_ready(self, impatient: threading.Event) -> None:
        self._controller.fallback.wait(lambda: impatient.is_set() or time.monotonic() >= self._ready_by)
        self._controller.configuration.tablebases.tell_problems()
        self._output.send("readyok")

    def set_option(self, name: str, text: str) -> None:
        self._controller.set_option(name, text)

    def new_game(self) -> None:
        self._controller.new_game()

    def set_position(self, words: list[str]) -> None:
        self._board = None  # if this fails, playing the old position would be worse than not playing
        self._board = self._reader.read(words, self._controller.settings.chess960)

    def refuse(self, cause: str) -> None:
        self._board = None
        raise InputError(cause)

    def show_board(self) -> None:
        board = self._valid_board()
        checkers = " ".join(map(chess.square_name, board.checkers()))
        self._output.send(diagram(board), "", f"Fen: {board.fen()}", f"Checkers: {checkers}".rstrip())

    def explain(self) -> None:
        from lancehead.engine.evaluation.explanation import explain, in_pawns, with_board

        board = self._valid_board()
        self._controller.fallback.require_machine_code("eval")
        searcher = self._controller.workspace.searchers[0]
        self._output.send(with_board(board, explain(searcher.evaluator, board)))
        if not self._controller.configuration.network_in_use:
            self._output.send("This is the linear evaluation, which the search uses.")
            return
        from lancehead.engine.evaluation.batch import pack, scores_of

        [score] = scores_of(searcher, pack([board]), lambda: None)
        self._output.send(
            "This is the linear evaluation. The search uses the network, which has no terms to show.",
            f"Network evaluation: {in_pawns(int(score))} for White.",
        )

    def go(self, words: list[str], control: Control) -> list[str]:
        """Returns the lines that end the search."""
        if self._board is None:
            self._output.tell("there is no valid position to search")
            control.hold_result("infinite" in words)
            return [NULL_BEST_MOVE]
        reporter = Reporter(self._output)
        limits = parse_go(words, self._board, self._output.tell)
        return reporter.last_lines(self._controller.search(self._board, limits, control, reporter))

    def perft(self, words: list[str], control: Control) -> list[str]:
        from lancehead.native.perft import MoveCounter

        board, depth = self._valid_board(), parse_numbers(words, lambda _: None).get("perft", 0)
        if not 1 <= depth <= MAX_PERFT_DEPTH:
            raise InputError(f"go perft needs a depth from 1 to {MAX_PERFT_DEPTH}")
        self._controller.fallback.require_machine_code("go perft", lambda: control.stopped)
        nodes = 0
        for move, count in MoveCounter().divide(board, depth, lambda: control.stopped):
            self._output.send(f"{move.uci()}: {count}")
            nodes += count
        return ["info string perft was stopped"] if control.stopped else ["", f"Nodes searched: {nodes}", ""]

    def bench(self, words: list[str], control: Control) -> list[str]:
        from lancehead.engine.bench import DEFAULT_DEPTH, bench

        depth = Option("the depth of bench", DEFAULT_DEPTH, 1, MAX_DEPTH).parse(" ".join(words) or str(DEFAULT_DEPTH))
        self._controller.fallback.require_machine_code("bench", lambda: control.stopped)
        for line in bench(self._controller, int(depth), control):
            self._output.send(line)
        return ["info string bench was stopped"] if control.stopped else []

    def genfens(self, text: str, control: Control) -> list[str]:
        from lancehead.ui.uci.genfens import genfens, parse_request

        request = parse_request(text)
        self._controller.fallback.require_machine_code("making openings", lambda: control.stopped)
        for line in genfens(self._controller, request, control):
            self._output.send(line)
        return ["info string stopped before the last opening"] if control.stopped else []

    def _valid_board(self) -> chess.Board:
        if self._board is None:
            raise InputError("there is no valid position")
        return self._board
