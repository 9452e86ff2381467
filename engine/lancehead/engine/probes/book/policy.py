"""When the engine plays from its book."""

import random
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import chess

from lancehead.engine.probes.book.reader import Book
from lancehead.engine.search.limits import Limits
from lancehead.errors import InputError
from lancehead.options import Settings

_CHECK_DEPTH = 4  # a book move is searched briefly, so that it comes with a score and a move to ponder on


class BookPolicy:
    """A book that cannot be read is named once, and the engine plays on without it."""

    def __init__(self, on_message: Callable[[str], object]) -> None:
        self._tell = on_message
        self._book: Book | None = None
        self._random = random.Random()

    def open(self, path: str) -> None:
        """An empty path means the built-in book."""
        try:
            self._book = Book(Path(path) if path else None)
        except InputError as error:
            self._give_up(error)

    def narrow(self, board: chess.Board, limits: Limits, settings: Settings, pondering: bool) -> Limits:
        """The limits of a brief look at the book's move, or the same limits if the book has no say."""
        is_analysis = limits.infinite or limits.mate or pondering or settings.analyse_mode
        if not (settings.own_book and self._book) or is_analysis or board.ply() >= settings.book_depth:
            return limits
        try:
            allowed = limits.root_moves or None
            move = self._book.choose(board, best=settings.book_best_move, rng=self._random, allowed=allowed)
        except InputError as error:
            self._give_up(error)
            return limits
        if not move:
            return limits
        self._tell(f"book move {move.uci()}")
        return replace(limits, root_moves=[move], depth=min(limits.depth or _CHECK_DEPTH, _CHECK_DEPTH))

    def _give_up(self, error: InputError) -> None:
        self._book = None
        self._tell(f"{error}; playing without a book")
