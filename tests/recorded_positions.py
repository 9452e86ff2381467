import chess

from lancehead.compiled.board.position import Position
from lancehead.compiled.learning.records import Record, unpack


def board_of(record):
    """As the manual describes it."""
    board, codes = chess.Board(None), [byte >> shift & 15 for byte in record["pieces"].tolist() for shift in (0, 4)]
    for square, code in zip(chess.SquareSet(int(record["occupied"]) % 2**64), codes, strict=False):
        board.set_piece_at(square, chess.Piece(chess.ROOK if code >> 1 == 7 else code >> 1, not code & 1))
    board.turn = not record["side"]
    return board


def positions_of(records):
    for record in records:
        unpack(Record.from_buffer_copy(record.tobytes()), position := Position())
        yield position
