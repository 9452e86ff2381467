"""One sitting at a game: all that a person can do there, for a front end to call."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import chess

from lancehead.errors import InputError
from lancehead.formats.players import side_name
from lancehead.play.advice import Advice, Adviser
from lancehead.play.game import Game
from lancehead.play.opponent import Opponent
from lancehead.play.rules import Ending, Fault, forfeit


class Sitting:
    """Runs the clock of the side to move, and calls `save` after every change.

    Methods wait while the engine thinks, and one thread at a time may call them; any may ask for `time_left`. What
    cannot be done now raises `InputError`.
    """

    def __init__(
        self, game: Game, opponent: Opponent, adviser: Adviser, save: Callable[[], object], is_coached: bool = False
    ) -> None:
        self.game, self.is_coached = game, is_coached
        self._opponent, self._adviser, self._save = opponent, adviser, save
        self._stopped_at: float | None = None
        self._begin_turn()

    def time_left(self, side: chess.Color) -> float | None:
        """The seconds on a side's clock at this moment, or None in a game without clocks."""
        if not (clock := self.game.clocks().get(side)):
            return None
        return max(0.0, clock.left - self._spent()) if side == self.game.board.turn else clock.left

    def check_flag(self) -> bool:
        """End the game if the person's time is up. Returns whether it has just done so."""
        game = self.game
        if game.ending or game.board.turn != game.person or self.time_left(game.person) != 0:
            return False
        self._end(forfeit(game.board, Fault.TIME_LOSS))
        return True

    def move(self, move: chess.Move) -> Advice | None:
        """Play the person's move, or return the coach's warning instead. A move is warned of only once."""
        if self.check_flag():
            return None
        self._check_legal(move)
        if self.is_coached and move not in self._warned:
            with self._clock_stopped():
                warning = self._adviser.warning(self.game.board, move)
            if warning:
                self._warned.add(move)
                return warning
        self._play(move, self._spent())
        return None

    def reply(self) -> chess.Move | None:
        """Let the engine move. Returns its move, or None if its flag fell first."""
        self._check_turn(not self.game.person)
        move, seconds = self._opponent.think(self.game)
        return move if self._play(move, seconds) else None

    def hint(self) -> Advice:
        """A good move for the person, and what it does."""
        self._check_turn(self.game.person)
        with self._clock_stopped():
            return self._adviser.hint(self.game.board)

    def why(self, move: chess.Move | None = None) -> Advice:
        """The verdict on a move that the person might play; or on the last move; or, if there is none, the outlook."""
        board = self.game.board.copy()
        if move is not None:
            self._check_legal(move)
        elif board.move_stack:
            move = board.pop()
        with self._clock_stopped():
            return self._adviser.why(board, move) if move else self._adviser.assessment(board)

    def undo(self) -> list[chess.Move]:
        """Take back the person's last move and the reply, with their time. Returns them."""
        if not self.game.can_undo():
            raise InputError("You have no move to take back.")
        moves = self.game.undo()
        self._begin_turn()
        self._save()
        return moves

    def offer_draw(self) -> str | None:
        """Returns why the engine declines, or None if the game is now drawn."""
        self._check_turn(self.game.person)
        with self._clock_stopped():
            refusal = self._adviser.refusal_of_draw(self.game.board)
        if not refusal:
            self._end(Ending(None, "Draw by agreement"))
        return refusal

    def resign(self) -> None:
        self._check_unfinished()
        self._end(Ending(not self.game.person, f"{side_name(self.game.person)} resigns"))

    def _play(self, move: chess.Move, seconds: float) -> bool:
        if is_made := self.game.play(move, seconds):
            self._begin_turn()
        self._save()
        return is_made

    def _end(self, ending: Ending) -> None:
        self._stopped_at = time.monotonic()
        self.game.end(ending)
        self._save()

    def _begin_turn(self) -> None:
        self._began = time.monotonic()
        self._stopped_at = self._began if self.game.ending else None
        self._warned: set[chess.Move] = set()

    def _spent(self) -> float:
        return (self._stopped_at or time.monotonic()) - self._began

    @contextmanager
    def _clock_stopped(self) -> Iterator[None]:
        spent, before = self._spent(), self._stopped_at
        self._stopped_at = self._began + spent
        try:
            yield
        finally:
            if before is None:
                self._began, self._stopped_at = time.monotonic() - spent, None

    def _check_unfinished(self) -> None:
        self.check_flag()
        if self.game.ending:
            raise InputError("The game is over.")

    def _check_turn(self, side: chess.Color) -> None:
        self._check_unfinished()
        if self.game.board.turn != side:
            raise InputError(f"It is {side_name(not side)}'s move.")

    def _check_legal(self, move: chess.Move) -> None:
        self._check_turn(self.game.person)
        if not self.game.board.is_legal(move):
            raise InputError(f"{move.uci()} is not a legal move.")
