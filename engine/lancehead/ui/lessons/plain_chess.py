"""Chess with an evaluation that a student can check by hand."""

from collections.abc import Sequence

import chess

from lancehead.compiled.search.values import DECISIVE, MATE
from lancehead.engine.search.stand_in import ChessGame
from lancehead.formats.diagram import diagram
from lancehead.piece_values import material

_CENTRE = 0x00003C3C3C3C0000  # c3 to f6. Without it most leaves would tie, and any order of moves would prune well.


class PlainChess(ChessGame):
    sides: Sequence[str] = ("White", "Black")
    has_opposite_interests = True
    scale = (
        "Values are for White: a pawn counts 1, a knight or bishop 3, a rook 5 and a queen 9, "
        "and each piece in the square from c3 to f6 adds 0.1. #2 is a mate in two, and #-2 one for Black."
    )

    def __init__(self, board: chess.Board) -> None:
        super().__init__(board)
        self.title = board.fen()

    def estimate(self, state: chess.Board) -> Sequence[float]:
        lead = _worth(state, chess.WHITE) - _worth(state, chess.BLACK)
        return lead, -lead

    def action_text(self, state: chess.Board, action: chess.Move) -> str:
        return state.variation_san([action])

    def value_text(self, value: float) -> str:
        if abs(value) >= DECISIVE:
            return f"#{'-' if value < 0 else ''}{(MATE - abs(value) + 1) // 2:.0f}"
        return f"{value / 100:+.1f}" if value else "0.0"

    def picture(self) -> str:
        return diagram(self.initial_state())


def _worth(board: chess.Board, side: chess.Color) -> int:
    return 100 * material(board, side) + 10 * (board.occupied_co[side] & _CENTRE).bit_count()
