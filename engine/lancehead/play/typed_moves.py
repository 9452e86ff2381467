"""Reads a move as a person types it, or says what is wrong with it."""

import difflib
import re
from collections.abc import Iterable

import chess

from lancehead.errors import InputError

_MOST_GUESSES = 4
_FIGURINES = str.maketrans("♔♕♖♗♘♚♛♜♝♞", 2 * "KQRBN", "♙♟")
_ORNAMENTS = re.compile(r"^\d+\s*\.+|e\.p\.?|[\s+#!?=-]")
_CASTLING = re.compile(r"[o0]{2,3}", re.IGNORECASE)
_MOVE = re.compile(
    r"(?P<piece>[KQRBN])?(?P<file>[a-h])?(?P<rank>[1-8])?(?P<takes>x)?(?P<to>[a-h][1-8])(?P<new>[qrbn])?"
)


def read_move(board: chess.Board, text: str, commands: Iterable[str] = ()) -> chess.Move:
    """Take SAN, UCI or long algebraic in any letter case. `commands` are other words that may have been meant."""
    word = _ORNAMENTS.sub("", text.translate(_FIGURINES))
    if _CASTLING.fullmatch(word):
        return _castle(board, "-".join("O" * len(word)))
    readings = [reading for spelling in _spellings(word) if (reading := _MOVE.fullmatch(spelling))]
    if not readings:
        guess = _offer(_alike(word, [*commands, *map(board.san, board.legal_moves)]))
        raise InputError(f"{text[:40]!r} is not a move or a command.{guess or ' Type help for the list.'}")
    for reading in readings:
        if moves := _matching(board, reading, board.legal_moves):
            return _only(board, reading, moves)
    raise InputError(_why_illegal(board, readings[0]))


def _spellings(word: str) -> list[str]:
    """A small b is a pawn's file if it can be, and else a bishop. Squares alone, as in B1C3, name no piece."""
    small = word.lower().removeprefix("p")
    if re.fullmatch(r"b[1-8]x?([a-h][1-8].?)?", small):
        return [word] if re.fullmatch(r"B[1-8]x?[a-h][1-8]", word) else [small]
    return [word.capitalize()] if word.startswith("B") else [small, small.capitalize()]


def _matching(board: chess.Board, reading: re.Match[str], moves: Iterable[chess.Move]) -> list[chess.Move]:
    def matches(move: chess.Move) -> bool:
        origin, target = move.uci()[:2], move.uci()[2:4]
        if board.is_castling(move):  # by its squares: the king's two steps, or the king onto its rook
            return (
                not reading["piece"] and _origin(reading) == origin and reading["to"] in _castling_targets(board, move)
            )
        file = reading["file"] or (origin[0] if reading["piece"] else target[0])  # a pawn takes only if told to
        return (
            (target, origin) == (reading["to"], file + (reading["rank"] or origin[1]))
            and _kind(reading) in (None, board.piece_type_at(move.from_square))
            and reading["new"] in (None, move.uci()[4:])
        )

    return list(filter(matches, moves))


def _castling_targets(board: chess.Board, move: chess.Move) -> set[str]:
    return {board.uci(move, chess960=True)[2:], board.uci(move)[2:]}


def _origin(reading: re.Match[str]) -> str | None:
    return reading["file"] + reading["rank"] if reading["file"] and reading["rank"] else None


def _kind(reading: re.Match[str]) -> chess.PieceType | None:
    if reading["piece"]:
        return chess.PIECE_SYMBOLS.index(reading["piece"].lower())
    return None if _origin(reading) else chess.PAWN


def _only(board: chess.Board, reading: re.Match[str], moves: list[chess.Move]) -> chess.Move:
    choices = _either(map(board.san, moves))
    if len(moves) > 1:
        raise InputError(f"Say what the pawn becomes: {choices}." if moves[0].promotion else f"Which one: {choices}?")
    if reading["takes"] and not board.is_capture(moves[0]):
        raise InputError(f"There is nothing to take on {reading['to']}. Did you mean {choices}?")
    return moves[0]


def _why_illegal(board: chess.Board, reading: re.Match[str]) -> str:
    origin, kind, target = _origin(reading), _kind(reading), reading["to"]
    if origin and board.color_at(chess.parse_square(origin)) != board.turn:
        return f"You have no piece on {origin}."
    if board.is_check():
        return f"You are in check. You can play {_either(map(board.san, board.legal_moves))}."
    if _matching(board, reading, board.pseudo_legal_moves):
        return "That would put your king in check."
    if reading["new"] and target[1] != ("8" if board.turn else "1"):
        return "A pawn is promoted only on the last rank."
    kind = kind or board.piece_type_at(chess.parse_square(origin or ""))
    assert kind
    name, guess = chess.piece_name(kind), _offer(map(board.san, _near_misses(board, kind, chess.parse_square(target))))
    if not board.pieces(kind, board.turn):
        return f"You have no {name}.{guess}"
    return f"{f'The {name} on {origin} cannot' if origin else f'No {name} of yours can'} go to {target}.{guess}"


def _near_misses(board: chess.Board, kind: chess.PieceType, target: chess.Square) -> list[chess.Move]:
    """Moves that have the piece or the square right, and the other nearly so."""
    if kind == chess.KING and chess.BB_SQUARES[target] & chess.BB_BACKRANKS and any(board.generate_castling_moves()):
        return list(board.generate_castling_moves())
    moves = [move for move in board.legal_moves if not board.is_castling(move)]
    own = [move for move in moves if board.piece_type_at(move.from_square) == kind]
    beside = [move for move in own if chess.square_manhattan_distance(move.to_square, target) == 1]
    return [*beside, *(move for move in moves if move.to_square == target)][:_MOST_GUESSES]


def _castle(board: chess.Board, san: str) -> chess.Move:
    for move in board.generate_castling_moves():
        if board.san(move).rstrip("+#") == san:
            return move
    has_right = board.has_kingside_castling_rights if san == "O-O" else board.has_queenside_castling_rights
    if not has_right(board.turn):
        raise InputError("You have no right to castle on that side: the king or that rook has moved.")
    if board.is_check():
        raise InputError("You cannot castle out of check.")
    raise InputError(
        "You cannot castle now: a piece is in the way, or the king would cross or reach an attacked square."
    )


def _alike(word: str, options: Iterable[str]) -> list[str]:
    by_letters = {option.lower(): option for option in options}
    return [by_letters[each] for each in difflib.get_close_matches(word.lower()[:40], by_letters, _MOST_GUESSES)]


def _offer(guesses: Iterable[str]) -> str:
    return f" Did you mean {_either(words)}?" if (words := list(guesses)) else ""


def _either(words: Iterable[str]) -> str:
    *others, last = words
    return f"{', '.join(others)} or {last}" if others else last
