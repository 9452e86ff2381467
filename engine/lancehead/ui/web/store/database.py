"""The file. `N.sql` takes its schema from version N - 1 to N, and is never changed once it is released."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from importlib.resources import files
from pathlib import Path

from lancehead.errors import InputError

VERSION = 1
_APPLICATION_ID = int.from_bytes(b"Lnch")


class Database:
    """Any thread may use it, and so may another `lancehead board`."""

    def __init__(self, path: Path) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        self._lock = threading.Lock()
        try:
            self._connection = sqlite3.connect(path, timeout=10, isolation_level=None, check_same_thread=False)
            self._connection.row_factory = sqlite3.Row
            self._connection.execute("PRAGMA foreign_keys = ON")
            self._migrate(path)
        except sqlite3.Error as error:
            raise InputError(f"{path}: {error}; to begin afresh, move it away") from None

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        """All of its changes are on the disk when it ends, or none is."""
        with self._lock, self._connection:
            self._connection.execute("BEGIN IMMEDIATE")
            yield self._connection

    def rows(self, query: str, *values: object) -> list[sqlite3.Row]:
        with self._lock:
            return self._connection.execute(query, values).fetchall()

    def row(self, noun: str, query: str, *values: object) -> sqlite3.Row:
        """The first row. `noun` names what is missing if there is none."""
        if not (rows := self.rows(query, *values)):
            raise InputError(f"there is no such {noun}; it may have been removed")
        return rows[0]

    def _migrate(self, path: Path) -> None:
        with self.transaction() as sql:
            [[version]], [[owner]] = sql.execute("PRAGMA user_version"), sql.execute("PRAGMA application_id")
            if owner != _APPLICATION_ID and sql.execute("SELECT 1 FROM sqlite_master").fetchone():
                raise InputError(f"{path}: this is another program's database; move it away")
            if version > VERSION:
                raise InputError(f"{path}: a later Lancehead wrote this, in format {version}; this one reads {VERSION}")
            for step in range(version + 1, VERSION + 1):
                # Not `executescript`, which would end the transaction.
                for statement in files(__package__).joinpath(f"{step}.sql").read_text("utf-8").split(";\n"):
                    sql.execute(statement)
                sql.execute(f"PRAGMA user_version = {step}")
                sql.execute(f"PRAGMA application_id = {_APPLICATION_ID}")


def timestamp(moment: datetime | None = None) -> str:
    """By default the present. Timestamps sort as text."""
    return (moment or datetime.now(UTC)).isoformat(timespec="milliseconds")
