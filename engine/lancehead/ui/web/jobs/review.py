"""Takes in games to review, and tells how far that has got and what it found."""

import dataclasses
import io
from pathlib import Path

import chess.pgn
import msgspec
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from lancehead.errors import InputError
from lancehead.formats.pgn.games import BrokenGame
from lancehead.review.pgn import review_pgn
from lancehead.review.profile import Profile, profile_of
from lancehead.review.record import Review as Record
from lancehead.ui.web import uploads
from lancehead.ui.web.report import page
from lancehead.ui.web.reviewing import Reviewing
from lancehead.ui.web.routing import route
from lancehead.ui.web.store.games import Entry, Games
from lancehead.ui.web.views import View
from lancehead.ui.web.views.coaching import review_view
from lancehead.ui.web.views.trees import Tree

_LONGEST_NAME = 100


class Choice(msgspec.Struct):
    player: str | None


class Review:
    def __init__(self, games: Games, reviewing: Reviewing, effort: str) -> None:
        self._games, self._reviewing, self._effort = games, reviewing, effort

    def routes(self) -> list[Route]:
        one = "/collections/{collection:int}"
        return [
            route("GET", "/collections", self.listing),
            route("POST", "/uploads/{name}", self.upload),
            route("GET", one, self.collection),
            route("DELETE", one, self._games.remove),
            route("PUT", f"{one}/player", self.choose_player),
            route("GET", f"{one}/summary", self.summary),
            route("GET", f"{one}/report", self.report),
            route("GET", f"{one}/pgn", self.annotated),
            route("POST", "/games", self.add_analysed),
            route("GET", "/games/{game:int}/review", self.game),
        ]

    def listing(self) -> View:
        limits = {"bytes": uploads.MAX_BYTES, "games": uploads.MAX_GAMES}
        return {"collections": list(map(dict, self._games.collections())), "limits": limits}

    def upload(self, name: str, body: bytes) -> View:
        """`name` is only a label."""
        return self.add_file(name[:_LONGEST_NAME], uploads.lines_of(body, name[:_LONGEST_NAME]))

    def add_file(self, name: str, lines: list[str]) -> View:
        collection, games = self._games.add(name, uploads.games_in(lines, name))
        self._reviewing.wake()
        return {"collection": collection, "games": games}

    def add_game(self, name: str, game: chess.pgn.Game, player: str | None = None) -> int:
        """To the collection of that name, to be reviewed next. Returns its id."""
        if not game.variations:
            raise InputError("there are no moves to review")
        _, [added] = self._games.add(name, [game], key=name, player=player)
        self._reviewing.wake(added)
        return added

    def add_analysed(self, body: Tree) -> int:
        return self.add_game("From the analysis board", body.game())

    def collection(self, collection: int) -> View:
        return {
            **self._games.collection(collection),
            "names": [name for name, _ in self._games.names(collection).most_common()],
            "entries": [entry._asdict() | self._progress(entry.game) for entry in self._games.entries(collection)],
        }

    def choose_player(self, collection: int, body: Choice) -> None:
        self._games.set_player(collection, body.player)

    def game(self, game: int) -> View:
        """The review if it is finished, or else its progress. A game that is being looked at is reviewed next."""
        if review := self._games.review(game):
            return {"review": review_view(review), "opening": review.opening.name}
        self._reviewing.wake(game)
        return self._progress(game)

    def summary(self, collection: int) -> str:
        """As HTML, from the report's own template."""
        entries = self._games.entries(collection)
        profile = self._profile(collection, self._records(entries))
        ids = {entry.number: entry.game for entry in entries}
        return page.summary(profile, lambda number, ply: f"#game/{ids[number]}/{ply}") if profile else ""

    def report(self, collection: int) -> Response:
        entries, stream = self._games.entries(collection), io.BytesIO()
        records, title = self._records(entries), self._games.collection(collection)["name"]
        profile = self._profile(collection, records)
        page.write(stream, title, self._effort, records, profile, is_complete=len(records) == len(entries))
        return HTMLResponse(stream.getvalue(), headers={"Content-Disposition": "attachment"})

    def annotated(self, collection: int) -> str:
        records = self._records(self._games.entries(collection))
        return "".join(f"{review_pgn(record)}\n\n" for record in records if isinstance(record, Record))

    def _progress(self, game: int | None) -> View:
        return {"done": self._reviewing.plies_done.get(game or 0), "failure": self._reviewing.failures.get(game or 0)}

    def _records(self, entries: list[Entry]) -> list[Record | BrokenGame]:
        """Those that are finished, numbered as in the collection, and with only the player's exercises."""
        records: list[Record | BrokenGame] = []
        for entry in entries:
            if entry.game is None:
                records.append(BrokenGame(Path(), entry.number, entry.line or 0, entry.cause or "", ""))
            elif review := self._games.review(entry.game):
                own = [each for each in review.exercises if entry.side in (None, chess.COLOR_NAMES[each.board.turn])]
                records.append(dataclasses.replace(review, number=entry.number, exercises=own))
        return records

    def _profile(self, collection: int, records: list[Record | BrokenGame]) -> Profile | None:
        player = self._games.collection(collection)["player"]
        return profile_of(player, [record for record in records if isinstance(record, Record)]) if player else None
