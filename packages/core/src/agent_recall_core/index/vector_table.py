"""A SQLite file beside the index, in which a ranker keeps one model's vectors, each under a hash."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from agent_recall_core.errors import StoreError
from agent_recall_core.index import database

_SCHEMA = """
CREATE TABLE IF NOT EXISTS model (version TEXT PRIMARY KEY, dimensions INTEGER);
CREATE TABLE IF NOT EXISTS vectors (hash BLOB PRIMARY KEY, vector BLOB NOT NULL);
"""
_SECONDS_FOR_OTHER_WRITERS = 5


class DamagedTableError(StoreError):
    """Only a new file helps."""


class UnavailableTableError(StoreError):
    """It is busy, read-only or on a full disk."""


class VectorTable:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def create(self, model: str, dimensions: int) -> None:
        self._db.executescript(_SCHEMA)
        self._db.execute("REPLACE INTO model VALUES (?, ?)", (model, dimensions))

    def is_of(self, model: str, dimensions: int) -> bool:
        return self._db.execute("SELECT * FROM model").fetchall() == [(model, dimensions)]

    def all_have_length(self, length: int) -> bool:
        odd = "SELECT 1 FROM vectors WHERE typeof(vector) != 'blob' OR length(vector) != ?"
        return not self._db.execute(odd, (length,)).fetchone()

    def hashes(self) -> set[bytes]:
        return {key for (key,) in self._db.execute("SELECT hash FROM vectors")}

    def read(self) -> dict[bytes, bytes]:
        return dict(self._db.execute("SELECT hash, vector FROM vectors"))

    def add(self, vectors: Iterable[tuple[bytes, bytes]]) -> None:
        self._db.executemany("REPLACE INTO vectors VALUES (?, ?)", vectors)

    def remove(self, hashes: Iterable[bytes]) -> None:
        self._db.executemany("DELETE FROM vectors WHERE hash = ?", ((key,) for key in hashes))


@contextmanager
def open_vector_table(path: Path) -> Iterator[VectorTable]:
    """One transaction. The file must exist."""
    address = f"{path.as_uri()}?mode=rw"
    try:
        with closing(sqlite3.connect(address, timeout=_SECONDS_FOR_OTHER_WRITERS, uri=True)) as db, db:
            # Much of a text can be recovered from its vector, so a removed one is overwritten.
            db.execute("PRAGMA secure_delete = ON")
            yield VectorTable(db)
    except sqlite3.DatabaseError as error:
        if database.is_damaged(error):
            raise DamagedTableError(str(error)) from error
        raise UnavailableTableError(str(error)) from error
