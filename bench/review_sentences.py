"""Reads a review's sentence as a stranger would: its quoted moves, and which move each clause is about.

Like the other `review_` scripts, it imports nothing of Lancehead's.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

import chess

WORTH = {"pawn": 1, "knight": 3, "bishop": 3, "rook": 5, "queen": 9, "king": 99}
MOVE = r"(?:O-O(?:-O)?|[KQRBN]?[a-h]?[1-8]?x?[a-h][1-8](?:=[QRBN])?)[+#]?"
QUOTED_LINE = re.compile(rf"\d+\.(?:\.\.)?{MOVE}(?: (?:\d+\.)?{MOVE})*")


def worth(board: chess.Board, square: chess.Square) -> int:
    return WORTH[chess.piece_name(kind)] if (kind := board.piece_type_at(square)) else 0


def lead(board: chess.Board, side: chess.Color) -> int:
    return sum(worth(board, square) * (1 if piece.color == side else -1) for square, piece in board.piece_map().items())


def positions(board: chess.Board, moves: list[chess.Move]) -> list[chess.Board]:
    boards = [board.copy()]
    for move in moves:
        boards.append(boards[-1].copy())
        boards[-1].push(move)
    return boards


def passed(board: chess.Board) -> chess.Board:
    """The same position with the other side to move."""
    return chess.Board(positions(board, [chess.Move.null()])[1].fen(), chess960=board.chess960)


class Subject:
    """The move at `ply` of a line."""

    def __init__(self, board: chess.Board, moves: list[chess.Move], ply: int) -> None:
        self.line, self.ply, self.line_boards = moves, ply, positions(board, moves)
        self.moves, self.boards = moves[ply:], self.line_boards[ply:]
        self.before, self.after, self.side = self.boards[0], self.boards[1], self.boards[0].turn
        self.start, self.end = moves[ply].from_square, moves[ply].to_square
        self.piece = self.before.piece_type_at(self.start)


class Quotation(NamedTuple):
    position: int  # in the sentence
    last: Subject | None  # its last move; None if neither line has such moves
    is_sequel: bool  # it follows "after", and so is the subject of nothing


@dataclass
class Verdict:
    board: chess.Board
    move: chess.Move
    sentence: str
    played: list[chess.Move]
    better: list[chess.Move]  # empty for praise

    @classmethod
    def read(cls, board: chess.Board, move: chess.Move, verdict: dict[str, Any]) -> "Verdict":
        lines = (verdict[name]["uci"] if verdict.get(name) else [] for name in ("line", "better"))
        played, better = ([chess.Move.from_uci(each) for each in line] for line in lines)
        return cls(board, move, verdict["sentence"], played or [move], better)

    def quotations(self) -> Iterator[Quotation]:
        for quote in QUOTED_LINE.finditer(self.sentence):
            is_sequel = self.sentence[: quote.start()].endswith(" after ")
            yield Quotation(quote.start(), self._find(quote[0]), is_sequel)

    def subject_at(self, position: int) -> Subject:
        """What a clause there is about: the last move quoted before it, or else the move played."""
        earlier = [each.last for each in self.quotations() if each.position < position and not each.is_sequel]
        return earlier[-1] if earlier and earlier[-1] else Subject(self.board, self.played, 0)

    @property
    def is_miss(self) -> bool:
        return self.sentence.startswith("Misses")

    @property
    def winner(self) -> chess.Color:
        """The side that gains whatever the sentence says is won or lost."""
        return self.board.turn if self.is_miss or not self.better else not self.board.turn

    @property
    def evidence(self) -> list[chess.Move]:
        return self.better if self.is_miss else self.played

    @property
    def uncounted(self) -> int:
        """1 if both moves take the same piece, which is then no part of the claim."""
        is_same = self.better and self.better[0].to_square == self.move.to_square
        return int(bool(is_same and self.board.is_capture(self.move)))

    def _find(self, text: str) -> Subject | None:
        for moves in (self.better, self.played) if self.is_miss else (self.played, self.better):
            boards = positions(self.board, moves)
            for first in range(min(len(moves), 3)):
                last = first + len(text.split())
                if boards[first].variation_san(moves[first:last]).replace(". ", ".") == text:
                    return Subject(self.board, moves, last - 1)
        return None
