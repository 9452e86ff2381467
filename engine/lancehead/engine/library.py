"""The engine as an object, with the methods of python-chess's `SimpleEngine`."""

import logging
import os
from collections.abc import Iterable, Iterator, Mapping
from concurrent.futures import Future, InvalidStateError
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Self, overload

import chess
import chess.engine
from chess.engine import (
    INFO_ALL,
    INFO_NONE,
    ConfigMapping,
    ConfigValue,
    EngineError,
    Info,
    InfoDict,
    Limit,
    PlayResult,
)

from lancehead import identity
from lancehead.engine.analysis import Analysis
from lancehead.engine.configuration import find_button, find_option
from lancehead.engine.controller import Controller
from lancehead.engine.evaluation.explanation import Explanation, explain
from lancehead.engine.evaluation.worth import worth_of_pieces
from lancehead.engine.search.reports import Listener, Report
from lancehead.engine.translation import (
    checked_copy,
    to_best_move,
    to_chess_option,
    to_infos,
    to_limits,
    to_option_text,
)
from lancehead.engine.turns import Turns
from lancehead.errors import InputError, describe
from lancehead.native import machine_code
from lancehead.options import BUTTONS, OPTIONS, is_same_name

if TYPE_CHECKING:  # NumPy is slow to import, and only two methods need it
    import numpy as np
    from numpy.typing import NDArray

    from lancehead.engine.evaluation.batch import Features

_LOGGER = logging.getLogger("lancehead")
_SET_BY_ARGUMENTS = ("MultiPV", "Ponder", "UCI_Chess960")


class Engine:
    """Lancehead in this process. The first one on a machine waits while the engine is compiled.

    Each has its own options and memory. Calls from several threads take turns, and any call ends a running
    `analysis`.
    """

    def __init__(self, *, timeout: float | None = 10.0) -> None:
        self.timeout = timeout  # how long `ping` and `analysis` wait for another thread's call to end
        self.returncode: Future[int] = Future()  # 0, once the engine is closed
        self._turns = Turns()
        self._is_searching = False
        self._game: object = None
        machine_code.load(on_message=_LOGGER.warning)
        self._controller = Controller(self._log)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def id(self) -> Mapping[str, str]:
        return {"name": identity.FULL_NAME, "author": identity.AUTHOR}

    @property
    def options(self) -> Mapping[str, chess.engine.Option]:
        """The options with their defaults and ranges, by name in any letter case."""
        buttons = (chess.engine.Option(name, "button", None, None, None, []) for name in BUTTONS)
        options = (*map(to_chess_option, OPTIONS.values()), *buttons)
        return chess.engine.UciOptionMap((option.name, option) for option in options)

    def configure(self, options: ConfigMapping) -> None:
        """Set UCI options; None restores a default. After an EngineError none has changed."""
        with self._turns.take(), ExitStack() as undo:
            self._set_options(options, undo)
            undo.pop_all()

    def play(
        self,
        board: chess.Board,
        limit: Limit,
        *,
        game: object = None,
        info: Info = INFO_NONE,
        ponder: bool = False,
        draw_offered: bool = False,
        root_moves: Iterable[chess.Move] | None = None,
        options: ConfigMapping | None = None,
        opponent: chess.engine.Opponent | None = None,
    ) -> PlayResult:
        """Choose a move, which is None if there is no legal one. `ponder`, `draw_offered` and `opponent` do nothing."""
        board = checked_copy(board)
        report = self._run(board, limit, game, root_moves, options or {}, {"MultiPV": 1})
        best = to_best_move(report)
        return PlayResult(best.move, best.ponder, to_infos(report, board.turn, info)[0])

    @overload
    def analyse(
        self,
        board: chess.Board,
        limit: Limit,
        *,
        multipv: None = None,
        game: object = None,
        info: Info = INFO_ALL,
        root_moves: Iterable[chess.Move] | None = None,
        options: ConfigMapping | None = None,
    ) -> InfoDict: ...

    @overload
    def analyse(
        self,
        board: chess.Board,
        limit: Limit,
        *,
        multipv: int,
        game: object = None,
        info: Info = INFO_ALL,
        root_moves: Iterable[chess.Move] | None = None,
        options: ConfigMapping | None = None,
    ) -> list[InfoDict]: ...

    def analyse(
        self,
        board: chess.Board,
        limit: Limit,
        *,
        multipv: int | None = None,
        game: object = None,
        info: Info = INFO_ALL,
        root_moves: Iterable[chess.Move] | None = None,
        options: ConfigMapping | None = None,
    ) -> InfoDict | list[InfoDict]:
        """The best line and its score, or with `multipv` a list of them. Always at full strength, with no book."""
        board = checked_copy(board)
        report = self._run(board, limit, game, root_moves, options or {}, _for_analysis(multipv))
        infos = to_infos(report, board.turn, info)
        return infos[0] if multipv is None else infos

    def analysis(
        self,
        board: chess.Board,
        limit: Limit | None = None,
        *,
        multipv: int | None = None,
        game: object = None,
        info: Info = INFO_ALL,
        root_moves: Iterable[chess.Move] | None = None,
        options: ConfigMapping | None = None,
    ) -> Analysis:
        """Start to `analyse` in the background, until the limit, a `stop`, or the next call to this engine."""
        board = checked_copy(board)
        limits = to_limits(Limit() if limit is None else limit, board, root_moves)
        with ExitStack() as turn:
            control = turn.enter_context(self._turns.take(gives_way=True, timeout=self.timeout))
            turn.enter_context(self._set_up(game, options or {}, _for_analysis(multipv)))
            handed_over = turn.pop_all()

        def search(listener: Listener) -> Report:
            with handed_over:
                return self._controller.search(board, limits, control, listener)

        try:
            return Analysis(search, control, board.turn, info)
        except MemoryError:
            handed_over.close()
            raise

    def explain(self, board: chess.Board) -> Explanation:
        """The static evaluation, by groups of features. Nothing is searched."""
        board = checked_copy(board)
        with self._turns.take():
            return explain(self._controller.workspace.searchers[0].evaluator, board)

    def worth(self, board: chess.Board) -> dict[chess.Square, int]:
        """The centipawns that each piece's side would lose without it, by the linear evaluation. Kings have none."""
        board = checked_copy(board)
        with self._turns.take():
            return worth_of_pieces(self._controller.workspace.searchers[0].evaluator, board)

    def evaluate(self, boards: Iterable[chess.Board]) -> "NDArray[np.int32]":
        """Each board's static evaluation for White, in centipawns: the network's if `Use NNUE` is set."""
        from lancehead.engine.evaluation.batch import pack, scores_of

        packed = pack(boards)
        with self._turns.take():
            return scores_of(self._controller.workspace.searchers[0], packed, self._turns.check_open)

    def features(self, boards: Iterable[chess.Board]) -> "Features":
        """What the linear evaluation counts on each board, as a SciPy matrix with its columns' names and weights."""
        from lancehead.engine.evaluation.batch import features_of, pack

        packed = pack(boards)
        with self._turns.take():
            return features_of(self._controller.workspace.searchers[0].evaluator, packed, self._turns.check_open)

    def save_hash(self, path: str | os.PathLike[str]) -> None:
        """Write what the searches have learned to a file. Only an earlier hash file is ever replaced."""
        with self._turns.take(), _as_engine_error():
            self._controller.configuration.save_hash(Path(path))

    def load_hash(self, path: str | os.PathLike[str]) -> None:
        """Take up a saved table, which also sets `Hash`. After an EngineError the old one is as it was."""
        with self._turns.take(), _as_engine_error():
            self._controller.configuration.load_hash(Path(path))

    def ping(self) -> None:
        """Return once the engine is free."""
        with self._turns.take(timeout=self.timeout):
            pass

    def send_opponent_information(
        self, *, opponent: chess.engine.Opponent | None = None, engine_rating: int | None = None
    ) -> None:
        """Only a `ping`, since Lancehead plays everyone alike."""
        self.ping()

    def send_game_result(
        self,
        board: chess.Board,
        winner: chess.Color | None = None,
        game_ending: str | None = None,
        game_complete: bool = True,
    ) -> None:
        """Does nothing, as with any UCI engine."""
        self._turns.check_open()

    def close(self) -> None:
        """Stop any search and free the memory. Calls in other threads, and later ones, raise EngineTerminatedError."""
        self._turns.close()
        vars(self).pop("_controller", None)
        with suppress(InvalidStateError):  # it may be closed twice
            self.returncode.set_result(0)

    quit = close

    def _run(
        self,
        board: chess.Board,
        limit: Limit,
        game: object,
        root_moves: Iterable[chess.Move] | None,
        options: ConfigMapping,
        own_options: ConfigMapping,
    ) -> Report:
        limits = to_limits(limit, board, root_moves)
        if limits.infinite:
            raise ValueError("the limit needs a time, depth, nodes, mate or clock, or the search would never end")
        with self._turns.take() as control, self._set_up(game, options, own_options):
            return self._controller.search(board, limits, control, Listener())

    @contextmanager
    def _set_up(self, game: object, options: ConfigMapping, own_options: ConfigMapping) -> Iterator[None]:
        """Put a call's options in force for as long as it lasts."""
        with ExitStack() as undo:
            self._set_options(options, undo)
            for name, value in own_options.items():
                self._set_option(name, value, undo)
            if game != self._game:
                self._controller.new_game()
                self._game = game
            undo.callback(setattr, self, "_is_searching", False)
            self._is_searching = True
            yield

    def _set_options(self, options: ConfigMapping, undo: ExitStack) -> None:
        for name, value in options.items():
            check_not_managed(name)
            self._set_option(name, value, undo)

    def _set_option(self, name: str, value: ConfigValue, undo: ExitStack) -> None:
        configuration = self._controller.configuration
        with _as_engine_error():
            if find_button(name):
                configuration.set(name, "")
            else:
                option = find_option(name)
                previous = configuration.get(option)
                configuration.set(name, to_option_text(option, value))
                undo.callback(configuration.set, name, previous)

    def _log(self, message: str) -> None:
        """Outside a search, a message is about an option that did not work out as asked."""
        _LOGGER.log(logging.INFO if self._is_searching else logging.WARNING, "%s", message)


def is_managed(name: str) -> bool:
    """Whether each call's arguments set this option."""
    return any(is_same_name(name, managed) for managed in _SET_BY_ARGUMENTS)


def check_not_managed(name: str) -> None:
    if is_managed(name):
        raise EngineError(f"cannot set {name}, which is managed automatically")


@contextmanager
def _as_engine_error() -> Iterator[None]:
    try:
        yield
    except (InputError, OSError) as error:
        raise EngineError(describe(error)) from None


def _for_analysis(multipv: int | None) -> ConfigMapping:
    return {"MultiPV": 1 if multipv is None else multipv, "UCI_AnalyseMode": True, "UCI_LimitStrength": False}
