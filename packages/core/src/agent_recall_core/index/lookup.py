"""A quick look into the index as it stands, for hooks.

Unlike `Index` it never scans, builds or repairs, and it imports little.
"""

import json
import os
import sqlite3
from collections.abc import Sequence
from typing import Any, NamedTuple

from agent_recall_core.errors import StoreError
from agent_recall_core.index import database, scope
from agent_recall_core.index.queries import Queries, Values
from agent_recall_core.index.scope import COLUMNS
from agent_recall_core.store import layout
from agent_recall_core.types.search import Passage, Query

_TIMEOUT = 0.02


class Indexed(NamedTuple):
    """A passage as it was indexed."""

    passage: Passage
    terms: str
    """Those of its labels and its text."""
    source: str
    stamp: int


class Lookup(Queries):
    """Raises StoreError where the index is missing, busy or damaged. A reading command repairs it."""

    def __init__(self, root: str) -> None:
        file = database.file_in(os.path.join(root, layout.INDEX))
        if not os.path.isfile(file):
            raise StoreError("The index has not been built.")
        try:
            self._db = sqlite3.connect(file, timeout=_TIMEOUT, isolation_level=None)
        except sqlite3.DatabaseError as error:
            raise StoreError(f"The index cannot be opened: {error}.") from error

    def close(self) -> None:
        self._db.close()

    def _select(self, sql: str, values: Values = ()) -> list[Any]:
        try:
            return self._db.execute(sql, values).fetchall()
        except sqlite3.DatabaseError as error:
            raise StoreError(f"The index cannot be read: {error}.") from error

    def passage_count(self) -> int:
        return int(self._select("SELECT passages FROM state")[0][0])

    def read(self, numbers: Sequence[int], query: Query) -> list[Indexed]:
        """The first of these passages that are in a query's scope."""
        sql = f"""
            SELECT {COLUMNS}, t.labels || ' ' || t.text, r.source, f.stamp
            FROM (
                SELECT p.* FROM json_each(:numbers) n CROSS JOIN passages p ON p.number = n.value
                WHERE {scope.IN_SCOPE} LIMIT {query.limit:d}
            ) p CROSS JOIN terms t ON t.rowid = p.number
                CROSS JOIN records r ON r.path = p.path CROSS JOIN files f ON f.path = p.path
        """
        rows = self._select(sql, {"numbers": json.dumps(numbers), **scope.values(query)})
        return [Indexed(Passage(*fields), terms, source, stamp) for *fields, terms, source, stamp in rows]

    def has_label(self, kind: str, terms: Sequence[str], projects: Sequence[str]) -> bool:
        """Whether a memory of a kind that is few in number has one of the terms among its labels."""
        sql = """
            SELECT t.labels
            FROM records r CROSS JOIN passages p ON p.path = r.path CROSS JOIN terms t ON t.rowid = p.number
            WHERE r.kind = ? AND r.project IN (SELECT value FROM json_each(?))
        """
        labels = " ".join(self._column(sql, (kind, json.dumps(projects))))
        return not set(terms).isdisjoint(labels.split())
