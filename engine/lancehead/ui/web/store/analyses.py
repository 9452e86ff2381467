"""The trees of the analysis board, which are saved at every change."""

from typing import NamedTuple

import msgspec

from lancehead.ui.web.store.database import Database, timestamp
from lancehead.ui.web.views.trees import Tree


class Version(NamedTuple):
    id: int
    revision: int


class Analysis(NamedTuple):
    version: Version
    game: int | None  # the reviewed game that it grew from
    tree: Tree


class Analyses:
    def __init__(self, database: Database) -> None:
        self._database = database

    def save(self, tree: Tree, title: str, game: int | None = None, over: Version | None = None) -> Version:
        """If another tab has changed or removed the analysis since `over`, both are kept: this one gets a new id."""
        values = (title, msgspec.json.encode(tree).decode(), timestamp())
        with self._database.transaction() as sql:
            update = "UPDATE analyses SET title = ?, tree = ?, changed = ?, revision = revision + 1"
            if over and sql.execute(f"{update} WHERE id = ? AND revision = ?", (*values, *over)).rowcount:
                return Version(over.id, over.revision + 1)
            [[new_id]] = sql.execute(
                """INSERT INTO analyses (title, tree, changed, revision, game)
                   VALUES (?, ?, ?, 1, (SELECT id FROM games WHERE id = ?)) RETURNING id""",
                (*values, game),
            )
            return Version(new_id, 1)

    def load(self, analysis: int) -> Analysis:
        row = self._database.row("analysis", "SELECT * FROM analyses WHERE id = ?", analysis)
        return Analysis(Version(analysis, row["revision"]), row["game"], msgspec.json.decode(row["tree"], type=Tree))

    def latest_of(self, game: int) -> Analysis | None:
        rows = self._database.rows("SELECT id FROM analyses WHERE game = ? ORDER BY changed DESC LIMIT 1", game)
        return self.load(rows[0]["id"]) if rows else None

    def listing(self) -> list[dict[str, object]]:
        """The latest first."""
        return list(map(dict, self._database.rows("SELECT id, title, changed FROM analyses ORDER BY changed DESC, id")))

    def remove(self, analysis: int) -> None:
        with self._database.transaction() as sql:
            sql.execute("DELETE FROM analyses WHERE id = ?", (analysis,))
