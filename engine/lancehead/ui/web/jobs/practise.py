"""Hands out the player's own mistakes as they fall due."""

from typing import Literal

import msgspec
from fsrs import Rating
from starlette.routing import Route

from lancehead.errors import InputError
from lancehead.ui.web.routing import route
from lancehead.ui.web.store.games import Games
from lancehead.ui.web.store.schedule import Due, Schedule
from lancehead.ui.web.views import View
from lancehead.ui.web.views.coaching import exercise_view

_RATINGS = {"missed": Rating.Again, "hinted": Rating.Hard, "solved": Rating.Good}
_NAMES_OFFERED = 6


class Attempt(msgspec.Struct):
    outcome: Literal["missed", "hinted", "solved"]


class Practise:
    def __init__(self, schedule: Schedule, games: Games) -> None:
        self._schedule, self._games = schedule, games

    def routes(self) -> list[Route]:
        return [
            route("GET", "/practice", self.standing),
            route("GET", "/practice/next", self.next),
            route("POST", "/practice/{exercise:int}", self.record),
        ]

    def standing(self) -> View:
        return {**self._schedule.standing()._asdict(), "unreviewed": len(set(self._games.unreviewed()))}

    def next(self) -> View:
        """The exercise that is due; or else the collections in which the player has yet to say who they are."""
        if due := self._schedule.next():
            return {**self.standing(), "exercise": self._exercise(due)}
        nameless = [
            {**row, "names": [name for name, _ in self._games.names(row["id"]).most_common(_NAMES_OFFERED)]}
            for row in self._games.collections()
            if not row["player"]
        ]
        return {**self.standing(), "nameless": nameless}

    def record(self, exercise: int, body: Attempt) -> View:
        return {"due": self._schedule.record(exercise, _RATINGS[body.outcome]), **self.standing()}

    def _exercise(self, due: Due) -> View:
        if not (review := self._games.review(due.game)):
            raise InputError("the review of this exercise's game cannot be read")
        exercise = next(each for each in review.exercises if each.ply == due.ply)
        history = [move.move.uci() for move in review.moves[: due.ply - 1]]
        return {
            **due._asdict(),
            **exercise_view(review, exercise),
            "headers": dict(review.headers),
            "played": review.moves[due.ply - 1].move.uci(),
            "history": {"fen": review.start.fen(), "chess960": review.start.chess960, "moves": history},
        }
