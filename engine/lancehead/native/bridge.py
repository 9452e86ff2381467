"""Translates between python-chess's boards and moves and the compiled code's."""

from collections.abc import Iterable

import chess

from lancehead.compiled.board.bitboards import file_of
from lancehead.compiled.board.draws import FIFTY_MOVES
from lancehead.compiled.board.make import complete_setup
from lancehead.compiled.board.movegen import MoveList, list_legal_moves
from lancehead.compiled.board.moves import CASTLING, PROMOTION, Move, kind_of, origin_of, promoted_type, target_of
from lancehead.compiled.board.pieces import BLACK, WHITE
from lancehead.compiled.board.position import Position
from lancehead.compiled.memory import first_items
from lancehead.compiled.search.root import set_root
from lancehead.compiled.search.state import Searcher
from lancehead.formats.fen import has_en_passant


def to_position(board: chess.Board) -> Position:
    """The board must have passed `formats.fen.check_position`. Its history is left behind."""
    position = Position()
    bitboards = (board.pawns, board.knights, board.bishops, board.rooks, board.queens, board.kings)
    for piece_type, bitboard in enumerate(bitboards, start=chess.PAWN):
        position.by_type[piece_type] = bitboard
    position.by_color[WHITE], position.by_color[BLACK] = board.occupied_co[chess.WHITE], board.occupied_co[chess.BLACK]
    position.side = WHITE if board.turn == chess.WHITE else BLACK
    position.castling_rooks = board.clean_castling_rights()
    if board.ep_square is not None and has_en_passant(board):
        position.en_passant = chess.BB_SQUARES[board.ep_square]
    position.halfmove_clock = min(board.halfmove_clock, FIFTY_MOVES)
    complete_setup(position)
    return position


def set_up_root(searchers: Iterable[Searcher], board: chess.Board) -> None:
    """Give each searcher the position, and the keys of those before it that could still be repeated."""
    earlier = board.copy(stack=min(board.halfmove_clock, FIFTY_MOVES))
    keys = []
    while earlier.move_stack and earlier.pop():  # a null move ends the history
        keys.append(to_position(earlier).key)
    position = to_position(board)
    position.reversible_plies = len(keys)
    for searcher in searchers:
        set_root(searcher, position)
        for back, key in enumerate(keys, start=1):
            searcher.keys[FIFTY_MOVES - back] = key


def legal_moves(position: Position) -> list[Move]:
    found = MoveList()
    list_legal_moves(position, found)
    return first_items(found.moves, found.count)


def to_chess_move(move: Move, chess960: bool) -> chess.Move:
    origin, target = origin_of(move), target_of(move)
    if kind_of(move) == CASTLING and not chess960:
        target = origin + (2 if file_of(target) > file_of(origin) else -2)
    return chess.Move(origin, target, promoted_type(move) if move & PROMOTION else None)
