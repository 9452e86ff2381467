"""What a player is. Games, suites and self-play know no more of an engine than this."""

from dataclasses import dataclass
from typing import Protocol

import chess
import chess.engine

from lancehead.play.rules import Fault

Options = tuple[tuple[str, str], ...]


class EngineFaultError(Exception):
    def __init__(self, fault: Fault, detail: str) -> None:
        super().__init__(fault, detail)
        self.fault = fault
        self.detail = detail

    def __str__(self) -> str:
        return f"{self.fault}: {self.detail}"


@dataclass(frozen=True)
class EngineSpec:
    """How to start an engine. Equal specifications share one player; `seat` keeps two otherwise equal ones apart."""

    command: str
    options: Options = ()
    seat: int = 0
    ponder: bool = False


@dataclass(frozen=True)
class Reply:
    """A move, and what the engine last said of it. The score is from the mover's side."""

    move: chess.Move
    score: chess.engine.Score | None
    depth: int | None
    seconds: float


class Player(Protocol):
    """An engine that either answers with a legal move or raises `EngineFaultError`."""

    spec: EngineSpec
    name: str

    @property
    def running(self) -> bool: ...

    async def launch(self) -> None:
        """Do the least after which `kill` works. This and the next two raise `InputError`."""

    async def prepare(self) -> None:
        """Set the options and wait until the engine can play at full strength."""

    def check_variant(self, board: chess.Board) -> None: ...

    async def play(self, board: chess.Board, limit: chess.engine.Limit, game: object, patience: float) -> Reply:
        """Search for at most `patience` seconds. A new `game` object makes the engine forget the last game."""

    async def rest(self) -> None:
        """The game is over: stop pondering."""

    def kill(self) -> None:
        """End any search at once. Safe from any thread."""

    async def close(self) -> None: ...
