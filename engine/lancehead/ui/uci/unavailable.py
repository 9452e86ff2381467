"""Answers in place of an engine that could not be started, so that no GUI is left waiting."""

import threading

from lancehead.engine.search.limits import Control
from lancehead.errors import InputError
from lancehead.ui.uci.output import NULL_BEST_MOVE, Output


class Unavailable:
    """Has the methods of `Commands`. The cause has been told already."""

    def __init__(self, output: Output) -> None:
        self._output = output

    def confirm_ready(self, impatient: threading.Event) -> None:
        self._output.send("readyok")

    def go(self, words: list[str], control: Control) -> list[str]:
        control.hold_result("infinite" in words)
        return [NULL_BEST_MOVE]

    def _ignore(self, *_: object) -> None:
        pass

    def _refuse(self, *_: object) -> list[str]:
        raise InputError("the engine did not start")

    set_option = new_game = set_position = refuse = _ignore
    show_board = explain = perft = bench = genfens = _refuse
