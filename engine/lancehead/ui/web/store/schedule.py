"""When each of the player's own mistakes comes back. FSRS sets the intervals."""

from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from fsrs import Card, Rating, Scheduler

from lancehead.ui.web.store.database import Database, timestamp

# A miss comes back in the same sitting. What is solved at first sight needs no drill, so there is only this one step.
_SCHEDULER = Scheduler(learning_steps=[timedelta(minutes=10)], relearning_steps=[timedelta(minutes=10)])
_OWN = """FROM exercises WHERE EXISTS
    (SELECT 1 FROM entries WHERE entries.game = exercises.game AND entries.side = exercises.side)"""


class Due(NamedTuple):
    id: int
    game: int
    ply: int


class Standing(NamedTuple):
    total: int
    new: int  # never tried
    again: int  # tried before, and due now
    next_due: str | None  # of the rest


class Schedule:
    def __init__(self, database: Database) -> None:
        self._database = database

    def standing(self, now: datetime | None = None) -> Standing:
        columns = "count(*), count(*) - count(due), count(*) FILTER (WHERE due <= ?), min(due) FILTER (WHERE due > ?)"
        [row] = self._database.rows(f"SELECT {columns} {_OWN}", timestamp(now), timestamp(now))
        return Standing(*row)

    def next(self, now: datetime | None = None) -> Due | None:
        """The most overdue; or else a new one, each game's first mistake before any game's second."""
        rows = self._database.rows(
            f"""SELECT id, game, ply {_OWN} AND (due IS NULL OR due <= ?) ORDER BY due NULLS LAST,
                (SELECT count(due) FROM exercises AS others WHERE others.game = exercises.game),
                game DESC, ply LIMIT 1""",
            timestamp(now),
        )
        return Due(*rows[0]) if rows else None

    def record(self, exercise: int, rating: Rating, now: datetime | None = None) -> str | None:
        """Returns when the exercise is next due. Only the first try counts, in whichever tab it is made."""
        with self._database.transaction() as sql:
            row = sql.execute("SELECT card, due FROM exercises WHERE id = ?", (exercise,)).fetchone()
            if not row or (row["due"] or "") > timestamp(now):
                return row["due"] if row else None
            card = Card.from_json(row["card"]) if row["card"] else Card(exercise)
            card, _ = _SCHEDULER.review_card(card, rating, now or datetime.now(UTC))
            due = timestamp(card.due)
            sql.execute("UPDATE exercises SET card = ?, due = ? WHERE id = ?", (card.to_json(), due, exercise))
            return due
