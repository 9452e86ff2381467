"""How a game ends, whoever plays it."""

from dataclasses import dataclass
from enum import StrEnum

import chess

from lancehead.formats.players import side_name


class Fault(StrEnum):
    """Why a game is forfeited."""

    TIME_LOSS = "time loss"
    CRASH = "crash"
    HANG = "hang"
    ILLEGAL_MOVE = "illegal move"


@dataclass(frozen=True)
class Ending:
    winner: chess.Color | None
    reason: str
    adjudicated: bool = False
    fault: Fault | None = None
    culprit: chess.Color | None = None

    @property
    def result(self) -> str:
        return "1/2-1/2" if self.winner is None else "1-0" if self.winner == chess.WHITE else "0-1"


def by_the_rules(board: chess.Board) -> Ending | None:
    """How the game has ended on the board, if it has. Draws need no claim."""
    if not any(board.generate_legal_moves()):
        if board.is_check():
            return Ending(not board.turn, f"{side_name(not board.turn)} mates")
        return Ending(None, "Draw by stalemate")
    if board.is_insufficient_material():
        return Ending(None, "Draw by insufficient material")
    if board.halfmove_clock >= 100:
        return Ending(None, "Draw by the fifty-move rule")
    if board.is_repetition(3):
        return Ending(None, "Draw by threefold repetition")
    return None


def forfeit(board: chess.Board, fault: Fault, detail: str = "") -> Ending:
    """The side to move is at fault. As over the board, a fallen flag is a draw if the opponent could never mate."""
    side = board.turn
    if fault is Fault.TIME_LOSS and board.has_insufficient_material(not side):
        return Ending(None, f"Draw: {side_name(side)} is out of time but cannot be mated", fault=fault, culprit=side)
    how = "on time" if fault is Fault.TIME_LOSS else f"by {fault}"
    reason = f"{side_name(side)} loses {how}" + (f": {detail}" if detail else "")
    return Ending(not side, reason, fault=fault, culprit=side)
