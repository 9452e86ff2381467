"""Facts about a board, and how players write them. A fact stays data until it is printed, so it can be drawn too."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import chess

from lancehead.formats.moves import next_move_number


def line_text(board: chess.Board, moves: Iterable[chess.Move]) -> str:
    """As in 12...Nf6 13.e5. No full stop in it is followed by a space, so it never seems to end a sentence."""
    return board.variation_san(moves).replace(". ", ".")


def move_text(board: chess.Board, move: chess.Move) -> str:
    return f"{next_move_number(board)}{board.san(move)}"


def file_name(square: chess.Square) -> str:
    return chess.FILE_NAMES[chess.square_file(square)]


def listed(words: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(words[:-1]), words[-1])))


class Quote(NamedTuple):
    """Moves from `board`, as in "12...Nf6 13.e5". A threat is one move without a number."""

    board: chess.Board
    moves: Sequence[chess.Move]
    is_numbered: bool = True

    def __str__(self) -> str:
        return line_text(self.board, self.moves) if self.is_numbered else self.board.san(self.moves[0])


class PieceOn(NamedTuple):
    """As in "the knight on f6", or "the king"."""

    board: chess.Board
    square: chess.Square
    attacker: chess.Square | None = None  # for an arrow

    def __str__(self) -> str:
        piece = self.board.piece_at(self.square)
        assert piece
        name = f"the {chess.piece_name(piece.piece_type)}"
        is_unique = piece.piece_type >= chess.QUEEN and len(self.board.pieces(piece.piece_type, piece.color)) == 1
        return name if is_unique else f"{name} on {chess.square_name(self.square)}"


class Place(NamedTuple):
    """A square, as in "e6"."""

    square: chess.Square

    def __str__(self) -> str:
        return chess.square_name(self.square)


class FileOf(Place):
    """The square's file, as the "d" of "an isolated d-pawn"."""

    def __str__(self) -> str:
        return file_name(self.square)


class Phrase:
    """Words with a fact for each `{}`. A fact may be another phrase."""

    def __init__(self, words: str, *facts: object) -> None:
        self.words, self._facts = words, facts

    def __str__(self) -> str:
        return self.words.format(*map(str, self._facts))

    def __repr__(self) -> str:
        return f"<Phrase {str(self)!r}>"

    def facts(self) -> Iterator[object]:
        for fact in self._facts:
            yield from fact.facts() if isinstance(fact, Phrase) else [fact]
