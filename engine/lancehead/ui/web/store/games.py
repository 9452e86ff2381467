"""Collections of games, and their reviews."""

import hashlib
import json
import sqlite3
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import chess
import chess.pgn

from lancehead.errors import InputError
from lancehead.formats.pgn.games import BrokenGame, parse_games
from lancehead.formats.players import side_of, tag
from lancehead.review.pgn import review_pgn
from lancehead.review.record import Review
from lancehead.review.remarks import without_our_remarks
from lancehead.review.stored import read_review
from lancehead.ui.web.store.database import Database, timestamp
from lancehead.ui.web.views.coaching import tallies_view

_SIDES = ("White", "Black")
_REVIEWS_IN_MEMORY = 600  # more than a file may hold, since its summary reads them all
_read_review = lru_cache(_REVIEWS_IN_MEMORY)(read_review)


class Entry(NamedTuple):
    number: int
    game: int | None  # None if it cannot be read, and then `line` and `cause` say why
    headers: dict[str, str]
    plies: int
    side: str | None
    tallies: dict[str, object] | None  # None until it is reviewed
    line: int | None
    cause: str | None


class Games:
    def __init__(self, database: Database) -> None:
        self._database = database

    def add(
        self, name: str, games: Iterable[chess.pgn.Game | BrokenGame], key: str | None = None, player: str | None = None
    ) -> tuple[int, list[int]]:
        """Add what is new to the collection with this key, which by default is that of these very games.

        Returns the collection's id, and those of the games that can be read.
        """
        games = [game if isinstance(game, BrokenGame) else _named(game) for game in games]
        texts = [(game, game.text if isinstance(game, BrokenGame) else _text(game)) for game in games]
        with self._database.transaction() as sql:
            [[collection, player, count]] = sql.execute(
                """INSERT INTO collections (key, name, player, changed) VALUES (?, ?, ?, ?)
                   ON CONFLICT (key) DO UPDATE SET changed = excluded.changed
                   RETURNING id, player, (SELECT count(*) FROM entries WHERE collection = collections.id)""",
                (key or _digest("".join(text for _, text in texts)), name, player, timestamp()),
            )
            ids = [None if isinstance(game, BrokenGame) else _game_id(sql, game, text) for game, text in texts]
            for game_id, (game, _) in zip(ids, texts, strict=True):
                if key or not count:
                    _add_entry(sql, collection, game_id, game)
        self.set_player(collection, player or self._likely_player(collection))
        return collection, [each for each in ids if each]

    def collections(self) -> list[sqlite3.Row]:
        """The latest first, each with its numbers of `games`, and of those `reviewed`."""
        return self._database.rows(
            """SELECT collections.id, name, player, count(games.id) AS games, count(tallies) AS reviewed
               FROM collections JOIN entries ON collection = collections.id LEFT JOIN games ON game = games.id
               GROUP BY collections.id ORDER BY changed DESC"""
        )

    def collection(self, collection: int) -> sqlite3.Row:
        return self._database.row("collection", "SELECT id, name, player FROM collections WHERE id = ?", collection)

    def entries(self, collection: int) -> list[Entry]:
        rows = self._database.rows(
            """SELECT number, game, coalesce(headers, '{}'), coalesce(plies, 0), side, coalesce(tallies, 'null'), line,
               cause FROM entries LEFT JOIN games ON game = id WHERE collection = ? ORDER BY number""",
            collection,
        )
        return [
            Entry(number, game, json.loads(headers), plies, side, json.loads(tallies), line, cause)
            for number, game, headers, plies, side, tallies, line, cause in rows
        ]

    def names(self, collection: int) -> Counter[str]:
        """In how many of the games each player plays."""
        return Counter(entry.headers[side] for entry in self.entries(collection) if entry.game for side in _SIDES)

    def set_player(self, collection: int, player: str | None) -> None:
        sides = [(_side(player, entry.headers), collection, entry.number) for entry in self.entries(collection)]
        with self._database.transaction() as sql:
            sql.execute("UPDATE collections SET player = ? WHERE id = ?", (player, collection))
            sql.executemany("UPDATE entries SET side = ? WHERE collection = ? AND number = ?", sides)

    def remove(self, collection: int) -> None:
        """Its games go too, with their exercises, unless another collection has them."""
        with self._database.transaction() as sql:
            sql.execute("DELETE FROM collections WHERE id = ?", (collection,))
            sql.execute("DELETE FROM games WHERE NOT EXISTS (SELECT 1 FROM entries WHERE game = games.id)")

    def game(self, game: int) -> chess.pgn.Game:
        return _parsed(self._database.row("game", "SELECT pgn FROM games WHERE id = ?", game)["pgn"])

    def place_of(self, game: int) -> sqlite3.Row:
        """The `collection` that has it, with its `name`, and the player's `side`."""
        return self._database.row(
            "game",
            """SELECT collection, name, side FROM entries JOIN collections ON collection = id WHERE game = ?
               ORDER BY changed DESC""",
            game,
        )

    def review(self, game: int) -> Review | None:
        text = self._database.row("game", "SELECT reviewed_pgn FROM games WHERE id = ?", game)["reviewed_pgn"]
        return _read_review(text) if text else None

    def unreviewed(self) -> list[int]:
        """In the order in which the player is likely to want them."""
        rows = self._database.rows(
            """SELECT game FROM entries JOIN games ON game = games.id JOIN collections ON collection = collections.id
               WHERE tallies IS NULL ORDER BY changed DESC, side IS NULL, number"""
        )
        return [row["game"] for row in rows]

    def keep_review(self, game: int, review: Review) -> None:
        values = (review_pgn(review), json.dumps(tallies_view(review)), game)
        exercises = [(game, each.ply, chess.COLOR_NAMES[each.answer.board.turn]) for each in review.exercises]
        with self._database.transaction() as sql:
            update = "UPDATE games SET reviewed_pgn = ?, tallies = ? WHERE id = ? AND tallies IS NULL"
            if sql.execute(update, values).rowcount:
                sql.executemany("INSERT INTO exercises (game, ply, side) VALUES (?, ?, ?)", exercises)

    def _likely_player(self, collection: int) -> str | None:
        """One who was chosen before; or else the only one who is in more than half of the games."""
        names = {name: count for name, count in self.names(collection).items() if name not in _SIDES}
        entries = self.entries(collection)
        earlier = (row["player"] for row in self.collections() if row["player"] in names)
        frequent = [name for name, count in names.items() if 2 * count > len(entries)]
        return next(earlier, frequent[0] if len(frequent) == 1 else None)


def _game_id(sql: sqlite3.Connection, game: chess.pgn.Game, text: str) -> int:
    [[game_id]] = sql.execute(
        """INSERT INTO games (digest, pgn, headers, plies) VALUES (?, ?, ?, ?)
           ON CONFLICT (digest) DO UPDATE SET digest = digest RETURNING id""",
        (_digest(text), text, json.dumps(dict(game.headers)), sum(1 for _ in game.mainline())),
    )
    return int(game_id)


def _add_entry(sql: sqlite3.Connection, collection: int, game_id: int | None, game: object) -> None:
    """A collection takes each game once."""
    line, cause = (game.line, game.cause) if isinstance(game, BrokenGame) else (None, None)
    sql.execute(
        """INSERT INTO entries (collection, number, game, line, cause)
           SELECT :collection, (SELECT count(*) + 1 FROM entries WHERE collection = :collection), :game, :line, :cause
           WHERE NOT EXISTS (SELECT 1 FROM entries WHERE collection = :collection AND game = :game)""",
        {"collection": collection, "game": game_id, "line": line, "cause": cause},
    )


def _named(game: chess.pgn.Game) -> chess.pgn.Game:
    """A copy without any earlier review. A player with no name is called White or Black, and so can be chosen."""
    game = without_our_remarks(game)
    game.headers.update({side: side for side in _SIDES if not tag(game.headers, side)})
    return game


def _side(player: str | None, headers: Mapping[str, str]) -> str | None:
    color = side_of(player, headers) if player else None
    return None if color is None else chess.COLOR_NAMES[color]


def _text(game: chess.pgn.Game) -> str:
    return game.accept(chess.pgn.StringExporter(columns=None))


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def _parsed(text: str) -> chess.pgn.Game:
    if isinstance(record := next(parse_games(text.split("\n"), Path("a stored game"))), BrokenGame):
        raise InputError(str(record))
    return record.game
