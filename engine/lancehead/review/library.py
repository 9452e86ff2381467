"""The public `Engine`: the engine, and a coach."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

import chess
import chess.pgn
from chess.engine import ConfigMapping, ConfigValue, Limit

from lancehead.coach.judgement import Judgement
from lancehead.engine import library
from lancehead.engine.configuration import find_button, find_option
from lancehead.engine.translation import checked_copy
from lancehead.formats.moves import parse_move
from lancehead.options import OPTIONS
from lancehead.review.record import Review
from lancehead.review.reviewer import DEFAULT_LIMIT, Reviewer, start_engine


class Engine(library.Engine):
    """Lancehead in this process, with the methods of python-chess's `SimpleEngine`, and `judge` and `review`.

    The first one on a machine waits while the engine is compiled. Each has its own options and memory. Calls from
    several threads take turns, and any search ends a running `analysis`.
    """

    def __init__(self, *, timeout: float | None = 10.0) -> None:
        super().__init__(timeout=timeout)
        self._chosen: dict[str, ConfigValue] = {}
        # The coach searches with the network, and two evaluations cannot share a hash table.
        self._coachs_engine: library.Engine | None = None
        self._coachs_options: ConfigMapping | None = None
        self._coachs_turn = threading.Lock()

    def configure(self, options: ConfigMapping) -> None:
        """Set UCI options; None restores a default. After an EngineError none has changed."""
        super().configure(options)
        chosen = self._chosen | {find_option(name).name: options[name] for name in options if not find_button(name)}
        chosen.pop(OPTIONS["limit_strength"].name, None)  # a coach is always at full strength
        self._chosen = {name: value for name, value in chosen.items() if value is not None}

    def judge(self, board: chess.Board, move: chess.Move | str, limit: Limit = DEFAULT_LIMIT) -> Judgement:
        """The coach's verdict on a move, which may be in SAN. It prints as its sentence."""
        board = checked_copy(board)
        legal = parse_move(board, move if isinstance(move, str) else move.uci())
        with self._reviewer(limit) as reviewer:
            return reviewer.judge(board, legal)

    def review(self, game: chess.pgn.Game | chess.Board, limit: Limit = DEFAULT_LIMIT) -> Review:
        """The whole review of a game's main line, or of the moves on a board, with both sides' exercises."""
        game = chess.pgn.Game.from_board(game) if isinstance(game, chess.Board) else game
        _check_whole(game)
        with self._reviewer(limit) as reviewer:
            return reviewer.with_exercises(reviewer.review(game))

    def close(self) -> None:
        """Stop any search and free the memory. Calls in other threads, and later ones, raise EngineTerminatedError."""
        super().close()
        if self._coachs_engine:
            self._coachs_engine.close()

    quit = close

    @contextmanager
    def _reviewer(self, limit: Limit) -> Iterator[Reviewer]:
        with self._coachs_turn:
            self._turns.check_open()
            if not self._coachs_engine or self._coachs_options != self._chosen:
                chosen, earlier = self._chosen, self._coachs_engine
                self._coachs_engine, self._coachs_options = start_engine(chosen), chosen
                if earlier:
                    earlier.close()
                self._turns.check_open()  # `close` may have come meanwhile
            yield Reviewer(self._coachs_engine, limit)


def _check_whole(game: chess.pgn.Game) -> None:
    """python-chess reads a damaged game in part, and builds one of any moves."""
    if not isinstance(game, chess.pgn.Game):
        raise TypeError(f"a review needs a chess.pgn.Game or a chess.Board, not {type(game).__name__}")
    if game.errors:
        raise ValueError(f"the game was not read whole: {game.errors[0]}")
    board = checked_copy(game.board())
    for move in game.mainline_moves():
        if not board.is_legal(move):
            raise ValueError(f"{move} is not a legal move in {board.fen()}")
        board.push(move)
