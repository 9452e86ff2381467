"""The library's `Engine` as a player. It has no process to start, and no pipe to write each move to."""

import asyncio
import time

import chess
import chess.engine

from lancehead import identity
from lancehead.engine.library import Engine
from lancehead.errors import InputError, describe
from lancehead.players.player import EngineFaultError, EngineSpec, Fault, Reply

_WANTED = chess.engine.INFO_BASIC | chess.engine.INFO_SCORE


class InProcessPlayer:
    def __init__(self, spec: EngineSpec) -> None:
        self.spec = spec
        self.name = identity.FULL_NAME
        self.running = False
        self._engine: Engine

    async def launch(self) -> None:
        self._engine = Engine()
        self.running = True

    async def prepare(self) -> None:
        if self.spec.ponder:
            raise InputError(f"the engine {self.spec.command!r} does not ponder; the engine 'lancehead' does")
        try:
            self._engine.configure(dict(self.spec.options))
        except chess.engine.EngineError as error:
            raise InputError(f"cannot start the engine {self.spec.command!r}: {error}") from None

    def check_variant(self, board: chess.Board) -> None:
        """It plays both chess and Chess960."""

    async def play(self, board: chess.Board, limit: chess.engine.Limit, game: object, patience: float) -> Reply:
        try:
            # In a thread, so that the loop can give up on the search, and can listen to an opponent that ponders.
            async with asyncio.timeout(patience):
                return await asyncio.to_thread(self._search, board, limit, game)
        except TimeoutError:
            raise EngineFaultError(Fault.HANG, "no answer") from None
        except Exception as error:  # whatever would have ended a process
            raise EngineFaultError(Fault.CRASH, describe(error) or type(error).__name__) from None

    async def rest(self) -> None:
        """It thinks only in its own time."""

    def kill(self) -> None:
        if self.running:
            self.running = False
            self._engine.close()

    async def close(self) -> None:
        self.kill()

    def _search(self, board: chess.Board, limit: chess.engine.Limit, game: object) -> Reply:
        started = time.perf_counter()
        result = self._engine.play(board, limit, game=game, info=_WANTED)
        assert result.move, "nobody asks for a move when there is none"
        return Reply(result.move, result.info["score"].relative, result.info["depth"], time.perf_counter() - started)
