"""Plain facts about a position, in a player's terms."""

import chess

from lancehead.coach.material import exchange_value, value_at
from lancehead.piece_values import material

_ENDING_PIECES = 13  # in pawns, for each side: a queen and a minor piece, or two rooks and one
_FEW_PAWNS = 5


def king_of(board: chess.Board, side: chess.Color) -> chess.Square:
    king = board.king(side)
    assert king is not None
    return king


def rank_for(square: chess.Square, side: chess.Color) -> int:
    """From 1 to 8, counted from the side's own back rank."""
    return chess.square_rank(square if side else chess.square_mirror(square)) + 1


def file_of(square: chess.Square) -> chess.Bitboard:
    return chess.BB_FILES[chess.square_file(square)]


def files_beside(square: chess.Square) -> chess.Bitboard:
    return chess.shift_left(file_of(square)) | chess.shift_right(file_of(square))


def ranks_ahead(square: chess.Square, side: chess.Color) -> chess.Bitboard:
    rank = chess.square_rank(square)
    return sum(chess.BB_RANKS[rank + 1 :] if side else chess.BB_RANKS[:rank])


def pawns_of(board: chess.Board, side: chess.Color) -> chess.Bitboard:
    return board.pieces_mask(chess.PAWN, side)


def pieces_of(board: chess.Board, side: chess.Color) -> chess.Bitboard:
    """Neither the king nor the pawns."""
    return board.occupied_co[side] & ~board.pawns & ~board.kings


def passed_pawns(board: chess.Board, side: chess.Color) -> list[chess.Square]:
    """The furthest advanced first."""
    pawns = sorted(board.pieces(chess.PAWN, side), key=lambda pawn: -rank_for(pawn, side))
    stoppers = pawns_of(board, not side)
    return [pawn for pawn in pawns if not stoppers & ranks_ahead(pawn, side) & (file_of(pawn) | files_beside(pawn))]


def material_lead(board: chess.Board, side: chess.Color) -> int:
    """In pawns."""
    return material(board, side) - material(board, not side)


def is_ending(board: chess.Board) -> bool:
    return all(material(board, side) - pawns_of(board, side).bit_count() <= _ENDING_PIECES for side in chess.COLORS)


def is_pawn_ending(board: chess.Board) -> bool:
    return board.occupied == board.kings | board.pawns


def is_wide_open(board: chess.Board) -> bool:
    """With so few pawns, open files and holes are everywhere."""
    return board.pawns.bit_count() <= _FEW_PAWNS


def has_bishop_pair(board: chess.Board, side: chess.Color) -> bool:
    return len(board.pieces(chess.BISHOP, side)) >= 2


def is_open_to_attack(board: chess.Board, side: chess.Color) -> bool:
    """Whether the other side has a queen and something to go with her."""
    return bool(board.pieces(chess.QUEEN, not side)) and pieces_of(board, not side).bit_count() > 1


def shelter(board: chess.Board, side: chess.Color) -> chess.Bitboard:
    """The side's pawns that stand beside its king or up to two ranks before it."""
    king = king_of(board, side)
    ring = chess.BB_KING_ATTACKS[king]
    return pawns_of(board, side) & (ring | (chess.shift_up(ring) if side else chess.shift_down(ring)))


def besiegers(board: chess.Board, side: chess.Color) -> list[chess.Square]:
    """The enemy pieces that attack the squares around the side's king."""
    ring = chess.BB_KING_ATTACKS[king_of(board, side)]
    return [square for square in chess.SquareSet(pieces_of(board, not side)) if board.attacks_mask(square) & ring]


def with_turn(board: chess.Board, side: chess.Color) -> chess.Board:
    board = board.copy(stack=False)
    if board.turn != side:
        board.turn, board.ep_square = side, None
    return board


def safe_moves(board: chess.Board, square: chess.Square) -> int:
    """How many moves the piece has that lose no material, whoever is to move."""
    board = with_turn(board, bool(board.color_at(square)))
    moves = board.generate_pseudo_legal_moves(chess.BB_SQUARES[square], ~board.kings & chess.BB_ALL)
    return sum(exchange_value(board, move) >= 0 for move in moves)


def en_prise(board: chess.Board, side: chess.Color, by: chess.Bitboard = chess.BB_ALL) -> list[chess.Square]:
    """The side's pieces and pawns that an enemy on `by` could take with a profit, the most valuable first."""
    board = with_turn(board, not side)
    captures = board.generate_legal_moves(by, board.occupied_co[side] & ~board.kings)
    squares = {move.to_square for move in captures if exchange_value(board, move) > 0}
    return sorted(squares, key=lambda square: (-value_at(board, square), square))


def lined_up(board: chess.Board, slider: chess.Square) -> list[tuple[chess.Square, chess.Square]]:
    """Each enemy that the piece attacks with another right behind it, the most valuable first."""
    attacked, enemies = board.attacks_mask(slider), board.occupied_co[not board.color_at(slider)]
    pairs = []
    for front in sorted(chess.SquareSet(attacked & enemies), key=lambda square: -value_at(board, square)):
        without = board.copy(stack=False)
        without.remove_piece_at(front)
        pairs += [(front, rear) for rear in chess.SquareSet(without.attacks_mask(slider) & ~attacked & enemies)]
    return pairs
