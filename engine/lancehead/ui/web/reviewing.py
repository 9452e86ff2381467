"""Reviews the stored games in the background. The store is the queue, so the work goes on after a restart."""

import threading

from chess.engine import EngineTerminatedError, Limit

from lancehead.errors import describe
from lancehead.review.reviewer import Reviewer
from lancehead.ui.web.engines import Engines, half_the_cores
from lancehead.ui.web.store.games import Games

_MOST_WORKERS = 4  # the coach is Python, so more would only keep the server from its turn


class Reviewing:
    def __init__(self, games: Games, engines: Engines, limit: Limit) -> None:
        self.plies_done: dict[int, int] = {}  # by game, for those under way
        self.failures: dict[int, str] = {}  # by game; they are tried again at the next start
        self._games, self._engines, self._limit = games, engines, limit
        self._wanted: int | None = None
        self._changed = threading.Condition()

    def start(self) -> None:
        """The workers end when their engines are closed, or with the program."""
        for _ in range(min(half_the_cores(), _MOST_WORKERS)):
            threading.Thread(target=self._work, daemon=True).start()

    def wake(self, first: int | None = None) -> None:
        """There may be more to do. The game `first` goes to the head of the queue."""
        with self._changed:
            self._wanted = first or self._wanted
            self._changed.notify_all()

    def _work(self) -> None:
        reviewer = None
        while game := self._take():
            try:
                reviewer = reviewer or Reviewer(self._engines.start_coach(), self._limit)
                self._review(reviewer, game)
            except EngineTerminatedError:
                return
            except Exception as error:  # one game must not stop the rest; the page shows its fault
                self.failures[game] = describe(error) or type(error).__name__
            finally:
                del self.plies_done[game]

    def _take(self) -> int:
        with self._changed:
            while not (games := self._waiting()):
                self._changed.wait()
            game = self._wanted if self._wanted in games else games[0]
            self.plies_done[game] = 0
            return game

    def _waiting(self) -> list[int]:
        busy = {*self.plies_done, *self.failures}
        return [game for game in self._games.unreviewed() if game not in busy]

    def _review(self, reviewer: Reviewer, game: int) -> None:
        def count_move() -> None:
            self.plies_done[game] += 1

        review = reviewer.review(self._games.game(game), on_move=count_move)
        self._games.keep_review(game, reviewer.with_exercises(review))
