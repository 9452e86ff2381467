"""The engine as a player inside the worker. It has no process to start, and no pipe to write each move to."""

import asyncio
import logging

import chess
import chess.engine

from lancehead import identity
from lancehead.engine.controller import Controller
from lancehead.engine.library import check_not_managed
from lancehead.engine.search.limits import Control, Limits
from lancehead.engine.search.reports import Line, Listener
from lancehead.engine.translation import checked_copy, to_limits, to_score
from lancehead.errors import InputError, describe
from lancehead.lab.players.player import EngineFaultError, EngineSpec, Options, Reply
from lancehead.native import machine_code
from lancehead.play.rules import Fault

_LOGGER = logging.getLogger("lancehead")
_BRIEF_NODES = 100_000


class InProcessPlayer:
    def __init__(self, spec: EngineSpec) -> None:
        self.spec = spec
        self.name = identity.FULL_NAME
        self.running = False
        self._controller: Controller
        self._control = Control()
        self._game: object = None
        self._is_configuring = False

    async def launch(self) -> None:
        machine_code.load(on_message=_LOGGER.warning)
        self._controller = Controller(self._log)
        self.running = True

    async def prepare(self) -> None:
        if self.spec.ponder:
            raise InputError(f"the engine {self.spec.command!r} does not ponder; the engine 'lancehead' does")
        try:
            self.configure(self.spec.options)
        except (InputError, chess.engine.EngineError) as error:
            raise InputError(f"cannot start the engine {self.spec.command!r}: {error}") from None

    def configure(self, options: Options) -> None:
        """Between games, this is far quicker than starting an engine with other options."""
        self._is_configuring = True
        try:
            for name, value in options:
                check_not_managed(name)
                self._controller.set_option(name, value)
        finally:
            self._is_configuring = False

    def check_variant(self, board: chess.Board) -> None:
        """It plays both chess and Chess960."""

    async def play(self, board: chess.Board, limit: chess.engine.Limit, game: object, patience: float) -> Reply:
        try:
            if game is not self._game:
                self._controller.new_game()
                self._game = game
            control = self._control = Control()
            if not self.running:  # asked only now, so that a `kill` is either seen here or stops this search
                raise chess.engine.EngineTerminatedError("the engine is closed")
            line = await self._search(board, to_limits(limit, board, None), control, patience)
        except TimeoutError:
            raise EngineFaultError(Fault.HANG, "no answer") from None
        except Exception as error:  # whatever would have ended a process
            raise EngineFaultError(Fault.CRASH, describe(error) or type(error).__name__) from None
        return Reply(line.moves[0], to_score(line, board.turn).relative, line.depth, control.elapsed())

    async def rest(self) -> None:
        """It thinks only in its own time."""

    def kill(self) -> None:
        self.running = False
        self._control.stop()

    async def close(self) -> None:
        self.kill()
        vars(self).pop("_controller", None)  # it refers back to this player, so its memory would linger

    async def _search(self, board: chess.Board, limits: Limits, control: Control, patience: float) -> Line:
        """Unless it is brief, in a thread, so that the loop can give it up, and hear an opponent that ponders."""
        if limits.nodes and limits.nodes <= _BRIEF_NODES and limits == Limits(nodes=limits.nodes):
            return self._controller.search_briefly(board, limits.nodes, control).lines[0]
        search = asyncio.ensure_future(
            asyncio.to_thread(self._controller.search, checked_copy(board), limits, control, Listener())
        )
        in_time, _ = await asyncio.wait([search], timeout=patience)
        control.stop()
        report = await search
        if not in_time:
            raise TimeoutError
        return report.lines[0]

    def _log(self, message: str) -> None:
        _LOGGER.log(logging.WARNING if self._is_configuring else logging.INFO, "%s", message)
