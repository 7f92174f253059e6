"""Answers questions about the store from SQLite, and recovers by itself when the file cannot be used."""

import math
import os
import sqlite3
import threading
import time
import weakref
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any, Literal, TypeVar

from agent_recall_core.index import database, scope, sync
from agent_recall_core.index.filters import quoted
from agent_recall_core.index.queries import Entry, Queries, Values
from agent_recall_core.index.rescans import Rescans
from agent_recall_core.index.scope import COLUMNS, IN_SCOPE
from agent_recall_core.store import layout, version
from agent_recall_core.types.contracts import Storage
from agent_recall_core.types.search import Passage, Query

T = TypeVar("T")

_RETRY_FILE_AFTER = 60.0


class Index(Queries):
    def __init__(
        self,
        root: str,
        storage: Storage,
        rescans: Rescans,
        timeout: float,
        budget: float,
        progress: sync.Progress | None,
    ) -> None:
        """`budget` is about how many seconds one catching up with the files may take."""
        database.check_library()
        self._root = root
        self._file = database.file_in(os.path.join(root, layout.INDEX))
        self._storage = storage
        self._timeout = timeout / 10
        self._guard = threading.RLock()
        self._db: sqlite3.Connection | None = None
        self._inode = 0
        self._file_unusable_until = -math.inf
        self.rescans = rescans
        self.cache: dict[str, Any] = {}
        """What rankers have derived from the tables, each under its own name, until the file is closed."""
        self._budget = budget
        self._within = math.inf
        self._given: set[str] | None = None
        self._progress = progress
        self.is_complete = True

    def refresh(self, *, force: bool = False, within: float = math.inf) -> None:
        """Catch up with the files. Unless forced, an edit by hand may take a second to be noticed.

        After about `within` seconds it stops, with `is_complete` false. The next refresh goes on from there.
        """
        with self._guard:
            # Asked outside `_run`, since it may put questions of its own to the index.
            if force or (self._given is None and self.rescans.is_due()):
                self.rescans.demand()
            self._within = within
            try:
                self._run(self._catch_up)
            finally:
                self._within = math.inf

    def ensure_built(self) -> None:
        """Scan the files only if this index never has: for a write that consults it."""
        if not self.is_built():
            self.refresh(force=True)

    def is_built(self) -> bool:
        return self._run(database.is_built)

    @contextmanager
    def as_it_stands(self) -> Iterator[set[str]]:
        """Meanwhile a refresh looks at no record. Gives the paths that `latest` and its kin then name."""
        self._given = set()
        try:
            yield self._given
        finally:
            self._given = None

    def is_stale(self, path: str) -> bool:
        return self._run(lambda db: sync.is_stale(db, self._storage, path))

    def catch_up_on(self, paths: Iterable[str], folders: Sequence[tuple[str, int, int]]) -> None:
        """Take in the paths that have changed, and then note the `folders`. A size of -1 drops one."""
        deadline = time.monotonic() + self._budget

        def take_in(db: sqlite3.Connection) -> None:
            try:
                stale = sync.stale(db, self._storage, paths)
                self.is_complete = sync.apply(db, self._storage, stale, deadline)
                if self.is_complete and folders:
                    sync.note_folders(db, folders)
            except sqlite3.OperationalError as error:
                if not database.is_busy(error):  # Else another process is indexing, and its work is ours too.
                    raise

        self._run(take_in)

    def refresh_counts(self) -> None:
        """Catch up with the events alone."""
        self._run(lambda db: self._sync(db, layout.EVENTS))

    def update(self, path: str) -> None:
        """Take in one file that was just written or deleted. If that fails, the next scan will."""
        with self._guard:
            try:
                sync.apply(self._connection(), self._storage, [path], math.inf)
            except (sqlite3.DatabaseError, OSError):
                self.rescans.demand()

    def purge(self) -> None:
        """Leave no trace of deleted text in the index's files."""
        with self._guard:
            with suppress(sqlite3.DatabaseError, OSError):
                db = self._connection()
                db.execute("INSERT INTO terms (terms) VALUES ('optimize')")
                if self._inode and not db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]:
                    return
            self.discard()

    def is_sound(self) -> bool:
        """Looks for damage that SQLite would not notice until a query met it."""
        return self._select("PRAGMA quick_check(1)") == [("ok",)]

    def discard(self) -> None:
        """Delete the file. The next question builds it anew."""
        with self._guard:
            self.close()
            database.discard(self._file)

    def close(self) -> None:
        with self._guard:
            if self._db:
                self._db.close()
            self._db, self.cache = None, {}
            self.rescans.close()

    def search(self, terms: Sequence[str], query: Query) -> list[tuple[Passage, float]]:
        """The best passage of each memory that holds any of the terms, by plain BM25."""
        match = " OR ".join(map(quoted, terms))
        sql = f"""
            SELECT {COLUMNS}, -bm25(terms, 1.5, 1.0, 0.0) AS score
            FROM terms JOIN passages p ON p.number = terms.rowid
            WHERE terms MATCH :match AND {IN_SCOPE} ORDER BY score DESC, p.date DESC, p.path, p.number
        """

        def best(db: sqlite3.Connection) -> list[tuple[Passage, float]]:
            hits: dict[tuple[str, str], tuple[Passage, float]] = {}
            rows = db.execute(sql, {"match": match, **scope.values(query)})
            for *fields, score in rows:
                passage = Passage(*fields)
                hits.setdefault((passage.id, passage.path), (passage, score))
                if len(hits) == query.limit:
                    break
            rows.close()
            return list(hits.values())

        return self._run(best) if terms else []

    def passages(self, query: Query) -> list[Passage]:
        """Every passage in a query's scope, whatever its text: the input for a ranker of another kind."""
        sql = f"SELECT {COLUMNS} FROM passages p WHERE {IN_SCOPE} ORDER BY p.path, p.number"
        return [Passage(*row) for row in self._select(sql, scope.values(query))]

    def first_passage(self, column: Literal["id", "path"], value: str, query: Query) -> Passage | None:
        """The start of a memory or of a file, if it is in the query's scope."""
        sql = f"SELECT {COLUMNS} FROM passages p WHERE p.{column} = :value AND {IN_SCOPE} ORDER BY p.number"
        rows = self._select(f"{sql} LIMIT 1", {"value": value, **scope.values(query)})
        return Passage(*rows[0]) if rows else None

    def current(self, passage: Passage, query: Query) -> Passage | None:
        """The passage itself, or the start of its latest successor. None if that is gone or out of scope."""
        found: Passage | None = passage
        seen = set()
        while found and found.status == "superseded":
            record = self._storage.read(found.path)
            if record is None or found.path in seen:
                return None
            seen.add(found.path)
            found = self.first_passage("id", record.field("superseded_by"), query._replace(superseded=True))
        return found

    def _select(self, sql: str, values: Values = ()) -> list[Any]:
        """The rows of a read-only query over the tables in `database.py`."""
        return self._run(lambda db: db.execute(sql, values).fetchall())

    def _catch_up(self, db: sqlite3.Connection) -> None:
        if self._given is not None or (self.is_complete and not self.rescans.is_demanded):
            self._sync(db, layout.EVENTS)
        else:
            self.rescans.demand()  # In case it fails half way.
            self.is_complete = self._sync(db, "")
            self.rescans.last = time.monotonic()
            if self.is_complete and not database.is_built(db):
                database.mark_built(db)

    def _entries(self, condition: str, values: Values, *, order: str, limit: int) -> list[Entry]:
        entries = super()._entries(condition, values, order=order, limit=limit)
        if self._given is not None:
            self._given.update(entry.path for entry in entries)
        return entries

    def _sync(self, db: sqlite3.Connection, folder: str) -> bool:
        # An index in memory is lost with its process, so to stop early would never finish it.
        budget = min(self._budget, self._within if self._inode else math.inf)
        deadline = time.monotonic() + budget
        while True:
            generation = database.generation(db)
            try:
                changed = sync.changes(db, self._storage, folder)
                # However long the scan took, there must be time left to get further.
                until = max(deadline, time.monotonic() + budget / 2)
                return sync.apply(db, self._storage, changed, until, self._progress)
            except sqlite3.OperationalError as error:
                if not database.is_busy(error) or database.generation(db) == generation:
                    raise
            # Another process is indexing. Its work is ours too, so we wait for it or make do with it.
            if time.monotonic() > deadline:
                return False

    def _run(self, work: Callable[[sqlite3.Connection], T]) -> T:
        with self._guard:
            try:
                return work(self._connection())
            except (sqlite3.DatabaseError, OSError) as error:
                self.close()
                if database.is_damaged(error):
                    database.discard(self._file)
                    with suppress(sqlite3.DatabaseError, OSError):
                        return self._rebuild_for(work)
                    self.close()
            self._file_unusable_until = time.monotonic() + _RETRY_FILE_AFTER
            return self._rebuild_for(work)

    def _rebuild_for(self, work: Callable[[sqlite3.Connection], T]) -> T:
        db = self._connection()
        self._catch_up(db)
        return work(db)

    def _connection(self) -> sqlite3.Connection:
        """The open connection, or a new one if the file was deleted, replaced or has become usable."""
        # Reading a store that does not exist yet must not create it.
        on_disk = time.monotonic() > self._file_unusable_until and os.path.isdir(self._root)
        if self._db is None or self._inode != (_inode(self._file) if on_disk else 0):
            self.close()
            if on_disk:
                version.initialise(self._root)
            self._db = database.connect(self._file if on_disk else None, self._timeout)
            self._inode = _inode(self._file) if on_disk else 0
            weakref.finalize(self, self._db.close)
        return self._db


def _inode(path: str) -> int:
    try:
        return os.stat(path).st_ino or 1
    except OSError:
        return -1
