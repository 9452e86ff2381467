"""What the books say of simple endings."""

import chess

from lancehead.coach.features import is_pawn_ending, pieces_of, rank_for
from lancehead.coach.lines import Line
from lancehead.coach.scores import centipawns

_PAWN_AND_KINGS = 3
_LEVEL = 30  # centipawns
_PLIES_TO_A_DRAW = 8
_PAWNLESS_DRAWS: dict[tuple[str, ...], str] = {
    ("b", "r"): "a rook does not beat a bishop",
    ("n", "r"): "a rook does not beat a knight",
    ("r", "r"): "a rook does not beat a rook",
    ("q", "q"): "a queen does not beat a queen",
    **dict.fromkeys((("b", "b"), ("b", "n"), ("n", "n")), "a minor piece cannot force mate"),
}


def is_pawn_against_king(board: chess.Board) -> bool:
    return board.occupied.bit_count() == _PAWN_AND_KINGS and bool(board.pawns)


def has_opposition(board: chess.Board) -> bool:
    """Whether the side that has just moved has it: in a pawn ending, the kings face each other across one square."""
    first, second = chess.SquareSet(board.kings)
    are_facing = chess.square_distance(first, second) == chess.square_manhattan_distance(first, second) == 2
    return are_facing and is_pawn_ending(board)


def key_squares(pawn: chess.Square, side: chess.Color) -> list[chess.Square]:
    """Where its king wins by force with a lone passed pawn."""
    file, rank = chess.square_file(pawn), rank_for(pawn, side)
    if file in (0, 7):
        files, ranks = [abs(file - 1)], [7, 8]
    else:
        files, ranks = [file - 1, file, file + 1], [rank + 2] if rank < 5 else [min(rank, 6) + 1, min(rank, 6) + 2]
    return [chess.square(each, rank - 1 if side else 8 - rank) for each in files for rank in ranks]


def why_it_is_drawn(line: Line) -> str | None:
    """For a followed line with a level score: the rule, or the known ending, that soon makes it a draw."""
    if abs(centipawns(line.score)) > _LEVEL:
        return None
    boards, end = line.boards(), line.end()
    for board in (boards[0], *(boards[ply] for ply in line.pauses() if ply <= _PLIES_TO_A_DRAW)):
        if why := known_draw(board):
            return why
        if is_pawn_against_king(board) and not centipawns(line.score):
            return "the lone king stops the pawn"
    if end.is_stalemate() and len(line.moves) <= _PLIES_TO_A_DRAW:
        return "it ends in stalemate"
    is_perpetual = any(all(board.is_check() for board in boards[first::2]) for first in (1, 2))
    return "there is no escape from the checks" if end.is_repetition(2) and is_perpetual and len(boards) > 4 else None


def known_draw(board: chess.Board) -> str | None:
    """Why neither side can win, if it is an ending that the books give as drawn."""
    if board.is_insufficient_material():
        return "too little is left to mate with"
    if not board.pawns and (why := _PAWNLESS_DRAWS.get(_forces(board))):
        return why
    for side in chess.COLORS:
        pieces = board.occupied_co[side] & ~board.kings
        if board.occupied_co[not side] & ~board.kings:
            continue
        if pieces == board.knights and pieces.bit_count() == 2:
            return "two knights cannot force mate"
        if _holds_the_corner(board, side):
            bishop = "the bishop is of the wrong colour, and " if board.bishops else ""
            return f"{bishop}the king holds the corner against the rook's pawn"
    return None


def _forces(board: chess.Board) -> tuple[str, ...]:
    """The two sides' pieces in the order of the alphabet, as in ("b", "r")."""
    sides = (board.piece_map(mask=pieces_of(board, side)).values() for side in chess.COLORS)
    return tuple(sorted("".join(sorted(piece.symbol().lower() for piece in pieces)) for pieces in sides))


def _holds_the_corner(board: chess.Board, side: chess.Color) -> bool:
    king = board.king(not side)
    assert king is not None
    if not board.pawns or board.knights | board.rooks | board.queens:
        return False
    for file in (0, 7):
        corner = chess.square(file, 7 if side else 0)
        light = chess.BB_LIGHT_SQUARES
        its_colour = light if chess.BB_SQUARES[corner] & light else ~light
        if not board.pawns & ~chess.BB_FILES[file] and not board.bishops & its_colour:
            return chess.square_distance(king, corner) <= 1
    return False
