"""The engine's side of the game."""

import time

import chess
from chess.engine import Limit

from lancehead.engine.library import Engine
from lancehead.ui.terminal.game import Game

UNTIMED = Limit(time=1)


class Opponent:
    def __init__(self, engine: Engine, game: Game) -> None:
        self._engine, self._game = engine, game
        engine.configure({"OwnBook": True, "UCI_LimitStrength": game.elo is not None, "UCI_Elo": game.elo})

    def think(self) -> tuple[chess.Move, float]:
        """Its move, and the seconds that it took."""
        began = time.monotonic()
        move = self._engine.play(self._game.board, self._limit()).move
        assert move
        return move, time.monotonic() - began

    def _limit(self) -> Limit:
        game = self._game
        if not game.control:
            return UNTIMED
        return Limit(
            white_clock=game.time_left(chess.WHITE),
            black_clock=game.time_left(chess.BLACK),
            white_inc=game.control.increment,
            black_inc=game.control.increment,
            remaining_moves=game.moves_to_go(game.board.turn),
        )
