"""Plays one game. Its specification and its record can be pickled, so it can be played anywhere."""

import math
from dataclasses import dataclass, field
from datetime import datetime

import chess

from lancehead.lab.games.limits import Clocks, Limit
from lancehead.lab.games.referee import Adjudication, adjudicate
from lancehead.lab.players.player import EngineFaultError, EngineSpec, Player, Reply
from lancehead.lab.players.pool import EnginePool
from lancehead.play.rules import Ending, Fault, by_the_rules, forfeit


@dataclass(frozen=True)
class Opening:
    """A position, and moves that are played from it before the engines take over."""

    fen: str = chess.STARTING_FEN
    moves: tuple[chess.Move, ...] = ()
    chess960: bool = False

    @classmethod
    def leading_to(cls, board: chess.Board) -> "Opening":
        return cls(board.root().fen(shredder=board.chess960), tuple(board.move_stack), board.chess960)

    def board(self) -> chess.Board:
        board = chess.Board(self.fen, chess960=self.chess960)
        for move in self.moves:
            board.push(move)
        return board


@dataclass(frozen=True)
class GameSpec:
    number: int
    """The caller's own, to know the record by."""
    white: EngineSpec
    black: EngineSpec
    opening: Opening
    limit: Limit
    adjudication: Adjudication = field(default_factory=Adjudication)
    black_limit: Limit | None = None
    """If it differs from White's."""


@dataclass(frozen=True)
class GameRecord:
    spec: GameSpec
    white_name: str
    black_name: str
    started: datetime
    replies: tuple[Reply, ...]
    """The moves after the opening."""
    ending: Ending


async def play_game(pool: EnginePool, spec: GameSpec) -> GameRecord:
    """An engine's fault ends the game against it. One that cannot be started raises `InputError`."""
    white, black = await pool.engines(spec.white, spec.black)
    players = {chess.WHITE: white, chess.BLACK: black}
    board = spec.opening.board()
    for engine in players.values():
        engine.check_variant(board)
    started = datetime.now().astimezone()
    replies: list[Reply] = []
    try:
        ending = await _play_out(board, replies, players, spec)
    except EngineFaultError as error:
        ending = forfeit(board, error.fault, error.detail)
        if error.fault is not Fault.TIME_LOSS:
            await pool.discard(players[board.turn])
    for engine in players.values():
        await engine.rest()
    return GameRecord(spec, white.name, black.name, started, tuple(replies), ending)


async def _play_out(
    board: chess.Board, replies: list[Reply], players: dict[chess.Color, Player], spec: GameSpec
) -> Ending:
    clocks = Clocks(spec.limit, spec.black_limit)
    game = object()
    while not (ending := by_the_rules(board) or adjudicate(board, replies, spec.adjudication)):
        side = board.turn
        reply = await players[side].play(board, clocks.go(side), game, clocks.patience(side))
        if overrun := clocks.overrun(side, reply.seconds):
            raise EngineFaultError(Fault.TIME_LOSS, f"{math.ceil(1000 * overrun)} ms late")
        clocks.charge(side, reply.seconds)
        replies.append(reply)
        board.push(reply.move)
    return ending
