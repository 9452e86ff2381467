"""A game's opening: its name, and where it left the built-in book."""

import re
from collections.abc import Mapping
from functools import cache
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import chess
import chess.pgn

from lancehead.coach.wording import move_text
from lancehead.engine.probes.book import Book
from lancehead.formats.players import tag

NAMES = Path(__file__).parents[1] / "data" / "openings.txt"
_DEEPEST = 30  # plies; no line of the repertoire is longer
_BOOK_MOVES_SHOWN = 3
_FAMILY = re.compile(r"(.*?\b(?:Opening|Defense|Defence|Game|Gambit(?: Accepted| Declined)?|Attack|System))\b(\D*)")


class Departure(NamedTuple):
    """The move after which a game never came back to the book."""

    ply: int  # from 1
    played: str  # as in "5...h6"
    book_moves: tuple[str, ...]  # the commonest first; none if the book ends here, or only answers this side

    @property
    def claim(self) -> str:
        return "leaves the book" + (f", which has {' or '.join(self.book_moves)}" if self.book_moves else "")

    def __str__(self) -> str:
        return f"{self.played} {self.claim}."


class Opening(NamedTuple):
    family: str  # as in "Sicilian Defence"
    variation: str = ""  # as in "Najdorf"
    book_plies: int = 0
    departure: Departure | None = None  # None if the game ended in the book, or was never in it

    @property
    def name(self) -> str:
        return ", ".join(filter(None, (self.family, self.variation)))


def opening_of(game: chess.pgn.Game) -> Opening:
    """Named by the tags, or else by the last position that the repertoire names, so transpositions count."""
    boards, moves = [game.board()], list(islice(game.mainline_moves(), _DEEPEST))
    for move in moves:
        boards.append(boards[-1].copy(stack=False))
        boards[-1].push(move)
    name = tagged_name(game.headers) or name_by_position(boards) or tag(game.headers, "ECO") or _nameless(boards[0])
    family, *variation = (part.strip() for part in re.split("[:,]", name, maxsplit=1))
    return Opening(family, "".join(variation), *_course_in_the_book(boards, moves))


def tagged_name(headers: Mapping[str, str]) -> str:
    """The name that lichess or chess.com wrote, or ""."""
    from_address = _FAMILY.match(tag(headers, "ECOUrl").rpartition("/")[2].replace("-", " "))
    parts = (tag(headers, "Opening"), tag(headers, "Variation"))
    if not parts[0].strip(":, "):
        parts = (from_address[1], from_address[2].strip(" .")) if from_address else ("", "")
    return ", ".join(filter(None, parts))


def name_by_position(boards: list[chess.Board]) -> str:
    """The name of the last of these positions that has one, or ""."""
    return next(filter(None, (_names().get(board.epd()) for board in reversed(boards))), "")


def _nameless(start: chess.Board) -> str:
    if start.board_fen() == chess.STARTING_BOARD_FEN:
        return "Starting position"
    return "Chess960" if start.chess960 else "From a position"


def _course_in_the_book(boards: list[chess.Board], moves: list[chess.Move]) -> tuple[int, Departure | None]:
    """The plies up to the last position in the book, and the move after it."""
    book = Book()
    listed = [[entry.move for entry in book.moves(board)] for board in boards]
    # The book lists no move that it only answers, but it does list the answers.
    inside = [ply for ply in range(len(boards)) if listed[ply] or (ply and moves[ply - 1] in listed[ply - 1])]
    if not inside or (last := inside[-1]) == len(moves):
        return max(inside, default=0), None
    book_moves = tuple(move_text(boards[last], move) for move in listed[last][:_BOOK_MOVES_SHOWN])
    return last, Departure(last + 1, move_text(boards[last], moves[last]), book_moves)


@cache
def _names() -> dict[str, str]:
    """By the position's EPD."""
    names = {}
    for line in NAMES.read_text(encoding="utf-8").splitlines():
        if line and not line.startswith("#"):
            name, _, moves = line.partition(": ")
            board = chess.Board()
            for san in moves.split():
                board.push_san(san)
            names[board.epd()] = name
    return names
