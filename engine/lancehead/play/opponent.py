"""The engine's side of the game."""

import time

import chess
from chess.engine import Limit

from lancehead.engine.library import Engine
from lancehead.play.clock import search_limit
from lancehead.play.game import Game

UNTIMED = Limit(time=1)


class Opponent:
    """Sets the engine's level to that of each game, and leaves its other options as they are."""

    def __init__(self, engine: Engine, *, uses_book: bool = True) -> None:
        self._engine = engine
        engine.configure({"OwnBook": uses_book, "UCI_LimitStrength": False})
        self._elo: int | None = None

    def think(self, game: Game) -> tuple[chess.Move, float]:
        """Its move, and the seconds that it took."""
        if game.elo != self._elo:
            self._engine.configure({"UCI_LimitStrength": game.elo is not None, "UCI_Elo": game.elo})
            self._elo = game.elo
        began, clocks = time.monotonic(), game.clocks()
        limit = search_limit(clocks, game.board.turn) if clocks else UNTIMED
        move = self._engine.play(game.board, limit, game=game.pgn).move
        assert move
        return move, time.monotonic() - began
