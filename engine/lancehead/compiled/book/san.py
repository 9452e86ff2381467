"""Finds the move that a word of standard algebraic notation (SAN) names."""

from lancehead.compiled.board.bitboards import contains, file_squares, rank_squares
from lancehead.compiled.board.movegen import MoveList, list_legal_moves
from lancehead.compiled.board.moves import (
    CASTLING,
    NO_MOVE,
    PROMOTION,
    Move,
    kind_of,
    origin_of,
    promoted_type,
    target_of,
)
from lancehead.compiled.board.pieces import EMPTY, PAWN, WHITE
from lancehead.compiled.board.position import Position
from lancehead.compiled.intrinsics import local
from lancehead.compiled.jit import compiled, inline
from lancehead.compiled.memory import U8, Array, table

_FILE_A, _FILE_H, _RANK_1, _RANK_8, _CASTLES, _PROMOTES = b"ah18O="
_PIECE_TYPES: Array[U8] = table(U8, lambda: [max(b"-PNBRQK".find(letter), EMPTY) for letter in range(256)])


@compiled
def find_move(position: Position, text: Array[U8], start: int, end: int) -> Move:
    """NO_MOVE if it is illegal or ambiguous. The word must be well formed, and end before any `+` or `!`."""
    legal = local(MoveList)
    list_legal_moves(position, legal)
    if text[start] == _CASTLES:
        return _find_castling(legal, is_short=end - start == 3)

    promotion = _PIECE_TYPES[text[end - 1]] if text[end - 2] == _PROMOTES else EMPTY
    square_at = end - (4 if promotion else 2)
    target = text[square_at] - _FILE_A + 8 * (text[square_at + 1] - _RANK_1)
    origins = _named_origins(position, text, start, square_at)
    found = NO_MOVE
    for index in range(legal.count):
        move = legal.moves[index]
        is_named = target_of(move) == target and contains(origins, origin_of(move)) and kind_of(move) != CASTLING
        if is_named and promotion == (promoted_type(move) if move & PROMOTION else EMPTY):
            if found:
                return NO_MOVE
            found = move
    return found


@inline
def _named_origins(position: Position, text: Array[U8], start: int, end: int) -> int:
    """The pieces that fit what stands before the target square. A pawn's move always begins with its file."""
    piece_type = _PIECE_TYPES[text[start]]
    if piece_type == EMPTY:
        return position.by_type[PAWN] & file_squares(text[start] - _FILE_A)
    origins = position.by_type[piece_type]
    for index in range(start + 1, end):
        letter = text[index]
        if _FILE_A <= letter <= _FILE_H:
            origins &= file_squares(letter - _FILE_A)
        elif _RANK_1 <= letter <= _RANK_8:
            origins &= rank_squares(WHITE, letter - _RANK_1)
    return origins


@inline
def _find_castling(legal: MoveList, is_short: bool) -> Move:
    for index in range(legal.count):
        move = legal.moves[index]
        if kind_of(move) == CASTLING and (target_of(move) > origin_of(move)) == is_short:
            return move
    return NO_MOVE
