"""OpenBench's `genfens`: openings for making training data, of random moves that leave neither side lost."""

import random
import re
from collections.abc import Iterator
from itertools import islice, repeat
from pathlib import Path
from typing import NamedTuple

import chess

from lancehead.engine.controller import Controller
from lancehead.engine.search.limits import Control, Limits
from lancehead.engine.search.reports import Listener
from lancehead.errors import InputError
from lancehead.lab.games.book_draws import drawn_positions
from lancehead.play.rules import by_the_rules

DEFAULT_PLIES = 8
MAX_ADVANTAGE = 200  # centipawns
MAX_TRIES = 50  # a book position may be lost whatever is played
_QUICK_LOOK = Limits(nodes=3000)
_REQUEST = re.compile(
    r"(?P<count>[0-9]{1,9})(?:\s+seed\s+(?P<seed>[0-9]{1,20}))?(?:\s+book\s+(?P<book>.+?))??"
    r"(?:\s+plies\s+(?P<plies>[0-9]{1,2}))?",
    re.IGNORECASE,
)


class Request(NamedTuple):
    openings: int
    seed: int
    book: Path | None
    plies: int


def parse_request(text: str) -> Request:
    found = _REQUEST.fullmatch(text.strip()[:10_000])
    book = (found and found["book"]) or "None"
    if not found or book.lower().startswith("none "):
        raise InputError(f"expected 'genfens N [seed S] [book FILE|None] [plies 0-99]', not {text[:80]!r}")
    path = None if book.lower() == "none" else Path(book)
    return Request(int(found["count"]), int(found["seed"] or 0), path, int(found["plies"] or DEFAULT_PLIES))


def genfens(controller: Controller, request: Request, control: Control) -> Iterator[str]:
    """Yield a line for each opening, until stopped."""
    rng, chess960 = random.Random(request.seed), controller.settings.chess960
    starts = drawn_positions(request.book, chess960, rng) if request.book else repeat(chess.Board())
    controller.workspace.forget()
    for start in islice(starts, request.openings):
        board = _most_level(controller, islice(_random_lines(start, request.plies, rng), MAX_TRIES), control) or start
        if control.stopped:
            return
        yield f"info string genfens {board.fen(shredder=board.chess960)}"


def _random_lines(start: chess.Board, plies: int, rng: random.Random) -> Iterator[chess.Board]:
    """Half of them have one ply more, so that either side may be to move."""
    while True:
        board = start.copy(stack=False)
        for _ in range(plies and plies + rng.randrange(2)):
            if moves := sorted(board.legal_moves, key=chess.Move.uci):  # python-chess does not promise an order
                board.push(rng.choice(moves))
        yield board


def _most_level(controller: Controller, boards: Iterator[chess.Board], control: Control) -> chess.Board | None:
    """The first that is level enough, or else the nearest to it. None if the game is over in all."""
    tried = []
    for board in boards:
        if not by_the_rules(board):
            line = controller.search(board, _QUICK_LOOK, control, Listener()).lines[0]
            if abs(line.centipawns) <= MAX_ADVANTAGE or control.stopped:
                return board
            tried.append((abs(line.value), board))
    return min(tried, key=lambda attempt: attempt[0])[1] if tried else None
