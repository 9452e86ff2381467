"""Runs the engine in this process."""

import chess

from lancehead.engine.controller import Controller
from lancehead.engine.search.limits import Control, Limits
from lancehead.engine.search.reports import Listener


class Player:
    def __init__(self, **options):
        self.messages = []
        self.controller = Controller(self.messages.append)
        self.set(**options)

    def set(self, **options):
        for name, value in options.items():
            self.controller.set_option(name, str(value))

    def think(self, board, **limits):
        board = chess.Board(board) if isinstance(board, str) else board
        return self.controller.search(board, Limits(**limits), Control(), Listener())

    def line(self, board, **limits):
        return self.think(board, **limits).lines[0]

    def move(self, board, **limits):
        return self.line(board, **limits).moves[0]


def played(board, moves):
    """The position after moves that must be legal."""
    board = board.copy()
    for move in moves:
        assert board.is_legal(move), (board.fen(), move)
        board.push(move)
    return board
