"""A UCI engine in a process of its own, as a player."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import chess
import chess.engine

from lancehead import identity
from lancehead.errors import InputError, describe
from lancehead.files.progress import announce
from lancehead.lab.players.command import command_words
from lancehead.lab.players.guard import Guard, kill_tree
from lancehead.lab.players.player import EngineFaultError, EngineSpec, Reply
from lancehead.lab.players.remains import wait_for_tree
from lancehead.lab.players.stopwatch import TimedProtocol
from lancehead.play.rules import Fault

READY_SECONDS = 60.0
COMPILE_SECONDS = 1800.0
QUIT_SECONDS = 5.0
_NOTICE_SECONDS = 10.0
_WARM_UP_FEN = "r3k3/1p3pp1/2n5/p6p/P6P/5N2/1PP3P1/4K2R w - - 0 30"  # in no book and no tablebase
_SWITCHES = {"true": True, "on": True, "1": True, "false": False, "off": False, "0": False}


class UciPlayer:
    def __init__(self, spec: EngineSpec, guard: Guard) -> None:
        self.spec = spec
        self.name = spec.command
        self._guard = guard
        self._pid: int | None = None
        self._transport: asyncio.SubprocessTransport | None = None
        self._protocol: TimedProtocol

    @property
    def running(self) -> bool:
        return self._pid is not None

    async def launch(self) -> None:
        try:
            self._transport, self._protocol = await TimedProtocol.popen(command_words(self.spec.command), setpgrp=True)
        except OSError as error:
            raise InputError(f"cannot start the engine {self.spec.command!r}: {describe(error)}") from None
        if self._transport.get_returncode() is None:
            self._pid = self._transport.get_pid()
            self._guard.watch(self._pid)
            self._protocol.on_exit = self._exited

    async def prepare(self) -> None:
        try:
            with self._classifying_faults():
                async with asyncio.timeout(READY_SECONDS):
                    await self._protocol.initialize()
                    await self._configure()
                    await self._protocol.ping()
            if self._protocol.refusal:
                raise chess.engine.EngineError(self._protocol.refusal)
            if self.spec.ponder and "Ponder" not in self._protocol.options:
                raise InputError(f"the engine {self.spec.command!r} does not ponder")
            self.name = self._protocol.id.get("name") or self.name
            if self.name.startswith(identity.NAME):
                await self._warm_up()
        except (EngineFaultError, chess.engine.EngineError) as error:
            raise InputError(f"cannot start the engine {self.spec.command!r}: {error}") from None

    def check_variant(self, board: chess.Board) -> None:
        if board.chess960 and "UCI_Chess960" not in self._protocol.options:
            raise InputError(f"the engine {self.spec.command!r} does not play Chess960")

    async def play(self, board: chess.Board, limit: chess.engine.Limit, game: object, patience: float) -> Reply:
        """Neither `ucinewgame` nor the end of a ponder search on the wrong move is timed."""
        ponder = self.spec.ponder
        board = board.copy() if ponder else board  # python-chess keeps it, to recognise a ponder hit
        try:
            with self._classifying_faults():
                async with asyncio.timeout(READY_SECONDS) as deadline:
                    self._protocol.on_go = lambda: deadline.reschedule(self._protocol.loop.time() + patience)
                    result = await self._protocol.play(
                        board, limit, game=game, info=chess.engine.INFO_SCORE, ponder=ponder
                    )
        except chess.engine.EngineError:
            result = chess.engine.PlayResult(None, None)
        if not result.move:
            raise EngineFaultError(Fault.ILLEGAL_MOVE, self._protocol.last_answer[:20] or "none given")
        score = result.info.get("score")
        return Reply(result.move, score.relative if score else None, result.info.get("depth"), self._protocol.seconds)

    async def rest(self) -> None:
        if self.spec.ponder and self.running:
            try:
                async with asyncio.timeout(READY_SECONDS):
                    await self._protocol.ping()  # any command stops the pondering first
            except (TimeoutError, chess.engine.EngineError):
                await self.close()  # the result stands, and the next game gets a new process

    def kill(self) -> None:
        if pid := self._pid:
            kill_tree(pid)

    async def close(self) -> None:
        """Ask the engine to quit, and kill it if it does not."""
        if self._transport is None:
            return
        if self.running:
            self._protocol.send_line("quit")
        for _ in range(2):
            with suppress(TimeoutError):
                await asyncio.wait_for(asyncio.shield(self._protocol.returncode), QUIT_SECONDS)
            self.kill()
        self._transport.close()
        await wait_for_tree(self._transport.get_pid(), QUIT_SECONDS)

    async def _configure(self) -> None:
        values: dict[str, str | bool] = {}
        for name, value in self.spec.options:
            option = self._protocol.options.get(name)
            if option and option.type == "check":  # python-chess would take "False" for true
                if value.lower() not in _SWITCHES:
                    raise chess.engine.EngineError(f"the option {name} must be true or false, not {value!r}")
                values[option.name] = _SWITCHES[value.lower()]
            else:
                values[option.name if option else name] = value
        await self._protocol.configure(values)

    async def _warm_up(self) -> None:
        """Lancehead plays weakly until it has compiled, but holds back a search that has no clock until then."""
        notice = self._protocol.loop.call_later(_NOTICE_SECONDS, announce, f"waiting for {self.name} to compile")
        try:
            await self.play(chess.Board(_WARM_UP_FEN), chess.engine.Limit(depth=1), object(), COMPILE_SECONDS)
            await self.rest()
        finally:
            notice.cancel()

    def _exited(self) -> None:
        if pid := self._pid:
            self._pid = None
            kill_tree(pid)  # its children would hold the pipes open
            self._guard.forget(pid)

    @contextmanager
    def _classifying_faults(self) -> Iterator[None]:
        try:
            yield
        except TimeoutError:
            raise EngineFaultError(Fault.HANG, "no answer") from None
        except chess.engine.EngineTerminatedError:
            status = f"exit status {self._protocol.returncode.result()}"
            complaint = self._protocol.last_complaint[:200]
            raise EngineFaultError(Fault.CRASH, f"{status}, {complaint}" if complaint else status) from None
