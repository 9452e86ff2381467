"""What the pieces are worth as players count them. The evaluation has values of its own."""

import chess

# In pawns. The king is dearer than any trade.
PIECE_VALUES = {chess.PAWN: 1, chess.KNIGHT: 3, chess.BISHOP: 3, chess.ROOK: 5, chess.QUEEN: 9, chess.KING: 100}


def material(board: chess.Board, side: chess.Color) -> int:
    """In pawns, without the king."""
    kinds = range(chess.PAWN, chess.KING)
    return sum(PIECE_VALUES[kind] * board.pieces_mask(kind, side).bit_count() for kind in kinds)
