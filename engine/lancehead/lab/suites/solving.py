"""Test suites: positions with a known answer, and whether an engine finds it."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import chess

from lancehead.errors import InputError
from lancehead.formats.epd import EpdRecord, read_epd
from lancehead.lab.games.limits import Clocks, Limit
from lancehead.lab.games.notation import format_score
from lancehead.lab.players.player import EngineFaultError, EngineSpec, Reply
from lancehead.lab.players.pool import EnginePool


@dataclass(frozen=True)
class Problem:
    name: str
    line: int
    board: chess.Board
    best: list[chess.Move]
    avoid: list[chess.Move]
    mate: int | None

    def is_solved_by(self, reply: Reply) -> bool:
        if (self.best and reply.move not in self.best) or reply.move in self.avoid:
            return False
        return self.mate is None or self._finds_mate(reply, self.mate)

    def expectation(self) -> str:
        lists = {"bm": self.best, "am": self.avoid}
        parts = [" ".join([opcode, *map(self.board.san, moves)]) for opcode, moves in lists.items() if moves]
        return "; ".join([*parts, f"dm {self.mate}"] if self.mate else parts)

    def _finds_mate(self, reply: Reply, length: int) -> bool:
        if length > 0 and self.board.san(reply.move).endswith("#"):
            return True
        found = None if reply.score is None else reply.score.mate()
        return found is not None and (0 < found <= length or length <= found < 0)


@dataclass(frozen=True)
class Attempt:
    problem: Problem
    reply: Reply | None
    fault: str | None = None

    @property
    def solved(self) -> bool:
        return self.reply is not None and self.problem.is_solved_by(self.reply)

    def text(self) -> str:
        answer = self.fault
        if reply := self.reply:
            score = "" if reply.score is None else f" {format_score(reply.score)}/{reply.depth or 0}"
            answer = f"{self.problem.board.san(reply.move)}{score}"
        return f"{'solved' if self.solved else 'missed'}  {self.problem.name}  {answer}  ({self.problem.expectation()})"

    def data(self) -> dict[str, Any]:
        problem, reply = self.problem, self.reply
        score = reply.score if reply else None
        return {
            "id": problem.name,
            "line": problem.line,
            "expected": problem.expectation(),
            "solved": self.solved,
            "move": reply and problem.board.san(reply.move),
            "centipawns": None if score is None else score.score(),
            "mate": None if score is None else score.mate(),
            "depth": reply and reply.depth,
            "seconds": reply and round(reply.seconds, 3),
            "fault": self.fault,
        }


def read_suite(path: Path, chess960: bool = False, encoding: str | None = None) -> list[Problem]:
    return [_problem(record) for record in read_epd(path, chess960 or None, encoding)]


async def attempt(pool: EnginePool, job: tuple[EngineSpec, Limit, Problem]) -> Attempt:
    """Each position is a new game, so that none profits from the one before."""
    spec, limit, problem = job
    (engine,) = await pool.engines(spec)
    board, clocks = problem.board, Clocks(limit)
    engine.check_variant(board)
    try:
        return Attempt(problem, await engine.play(board, clocks.go(board.turn), object(), clocks.patience(board.turn)))
    except EngineFaultError as error:
        await pool.discard(engine)
        return Attempt(problem, None, str(error))


def _problem(record: EpdRecord) -> Problem:
    problem = Problem(record.name, record.line, record.board, record.moves("bm"), record.moves("am"), record.mate())
    if not problem.expectation():
        raise InputError(f"{record.path}, line {record.line}: there is nothing to solve: it needs bm, am or dm")
    if not any(record.board.legal_moves):
        raise InputError(f"{record.path}, line {record.line}: there is no legal move")
    return problem
