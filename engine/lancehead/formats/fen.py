"""The one gate for positions: whatever passes here is safe for the compiled code, which checks nothing."""

import chess

from lancehead.errors import InputError

MAX_PIECES_PER_SIDE = 16
_DEFAULT_FIELDS = ("", "", "-", "-", "0", "1")
_PLAIN = str.maketrans("\u2013\u2014\u2212", "---", "\ufeff")  # word processors restyle dashes
_START = chess.BaseBoard()


def parse_fen(text: str, chess960: bool | None = None) -> chess.Board:
    """Read a FEN, or the word `startpos`. Missing counters and stale castling or en passant rights are forgiven.

    With `chess960` left as None, Chess960 is selected by castling rights written as files (Shredder-FEN), and by a
    starting array whose rights need it. In any other position, `KQkq` that does not fit may just be stale.
    """
    fields = text.translate(_PLAIN).split()
    if fields == ["startpos"]:
        return chess.Board(chess960=bool(chess960))
    shown = " ".join(fields)[:120]
    if len(fields) < 2:
        raise InputError(f"bad FEN {shown!r}: it needs at least the pieces and the side to move")
    fields += _DEFAULT_FIELDS[len(fields) :]
    if may_be_chess960 := chess960 is None:
        chess960 = any(letter in "abcdefgh" for letter in fields[2].lower())
    try:
        board = chess.Board(" ".join(fields), chess960=bool(chess960))
    except ValueError as error:
        raise InputError(f"bad FEN {shown!r}: {str(error).partition(':')[0]}") from None
    board.promoted = chess.BB_EMPTY  # the "~" of crazyhouse FENs would hide a king from python-chess
    check_position(board)
    if may_be_chess960 and _is_shuffled_start(board, " ".join(fields)):
        return parse_fen(text, chess960=True)
    board.castling_rights = board.clean_castling_rights()
    if not has_en_passant(board):
        board.ep_square = None
    return board


def has_chess960_rights(text: str) -> bool:
    """Whether a FEN's castling rights all hold in Chess960, but not in chess. False if it is no FEN."""
    fen = " ".join(text.replace(";", " ").split()[:3])
    try:
        standard, shuffled = (chess.Board(fen, chess960=chess960) for chess960 in (False, True))
    except ValueError:
        return False
    return standard.clean_castling_rights() != shuffled.clean_castling_rights() == shuffled.castling_rights


def _is_shuffled_start(board: chess.Board, fen: str) -> bool:
    """Whether all the pieces stand at home, the two sides perhaps in different orders, with rights that chess lacks."""
    if (board.occupied_co, board.pawns) != (_START.occupied_co, _START.pawns):
        return False
    return chess.Board(fen, chess960=True).clean_castling_rights() != board.clean_castling_rights()


def check_position(board: chess.Board) -> None:
    """Refuse a position that cannot be played. One that merely cannot be reached, as in some problems, passes."""
    if cause := _impossibility(board):
        raise InputError(f"impossible position {board.board_fen()}: {cause}")


def _impossibility(board: chess.Board) -> str | None:
    for color, name in ((chess.WHITE, "White"), (chess.BLACK, "Black")):
        if (kings := board.pieces_mask(chess.KING, color).bit_count()) != 1:
            return f"{name} has {'more than one' if kings else 'no'} king"
        if board.occupied_co[color].bit_count() > MAX_PIECES_PER_SIDE:
            return f"{name} has more than {MAX_PIECES_PER_SIDE} pieces"
    if board.pawns & chess.BB_BACKRANKS:
        return "a pawn stands on the first or last rank"
    if board.was_into_check():
        return "the side that is not to move is in check"
    return None


def has_en_passant(board: chess.Board) -> bool:
    """Whether a pawn stands ready to take en passant; python-chess alone would trust a stale square.

    The pawn may be pinned, since a Polyglot key counts it even then.
    """
    if board.ep_square is None or not board.has_pseudo_legal_en_passant():
        return False
    return not board.status() & chess.STATUS_INVALID_EP_SQUARE
