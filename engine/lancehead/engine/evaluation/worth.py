"""What each piece is worth where it stands: how much its side's evaluation would fall without it."""

import chess

from lancehead.compiled.evaluation.evaluate import Evaluator, evaluate
from lancehead.engine.evaluation.chances import to_centipawns
from lancehead.native.bridge import to_position

_CELL = 7


def worth_of_pieces(evaluator: Evaluator, board: chess.Board) -> dict[chess.Square, int]:
    """In centipawns, for all but the kings."""
    whole, worths = evaluate(evaluator, to_position(board)), {}
    for square in chess.SquareSet(board.occupied & ~board.kings):
        (without := board.copy(stack=False)).remove_piece_at(square)
        without.ep_square = None
        loss = whole - evaluate(evaluator, to_position(without))
        worths[square] = to_centipawns(loss if board.color_at(square) == board.turn else -loss, board)
    return worths


def worth_diagram(board: chess.Board, worths: dict[chess.Square, int]) -> str:
    rule = "  +" + ("-" * _CELL + "+") * 8
    lines = [rule]
    for rank in reversed(range(8)):
        squares = [chess.square(file, rank) for file in range(8)]
        pieces = (str(board.piece_at(square) or "") for square in squares)
        values = (f"{worths[square] / 100:.2f}" if square in worths else "" for square in squares)
        for label, cells in ((chess.RANK_NAMES[rank], pieces), (" ", values)):
            lines.append(f"{label} |" + "".join(f"{cell:^{_CELL}}|" for cell in cells))
        lines.append(rule)
    lines.append(("   " + " ".join(name.center(_CELL) for name in chess.FILE_NAMES)).rstrip())
    return "\n".join([*lines, "Each number is what the piece's side would lose without it, in pawns."])
