"""A quick look into the index as it stands, for the prompt hook.

Unlike `Index` it never scans, builds or repairs, it imports little, and its work is bounded whatever the
store holds: it follows only the rarer terms of a prompt, where BM25 would score every row with a common one.
"""

import json
import math
import os
import sqlite3
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from typing import Any, NamedTuple

from agent_recall_core.errors import StoreError
from agent_recall_core.index import database, scope
from agent_recall_core.index.filters import quoted
from agent_recall_core.index.queries import Queries
from agent_recall_core.index.rows import COLUMNS
from agent_recall_core.store import layout
from agent_recall_core.text.tokens import STOP_WORDS, is_unspaced
from agent_recall_core.types.search import Passage, Query

_COMMON_FROM = 200
_RARITY_OF_COMMON = math.log(10)
# In a store of ten notes every word is in a tenth of them, which says nothing of how rare it is.
_SMALLEST_SAMPLE = 5000
_CHANCE_MATCHES = 0.003
_CANDIDATES = 16
_ROWS_CONSIDERED = 200
_FEWEST_WORDS = 2
# A long passage counts as no longer than this, or none could ever match well.
_LONGEST_IN_WORDS = 40
_TIMEOUT = 0.02


class Match(NamedTuple):
    passage: Passage
    source: str
    stamp: int
    """The file's stamp when it was indexed."""
    fit: float
    """From 0 to 1: the cosine of the passage's words and the prompt's."""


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

    def _select(self, sql: str, values: Sequence[object] | Mapping[str, object] = ()) -> list[Any]:
        try:
            return self._db.execute(sql, values).fetchall()
        except sqlite3.DatabaseError as error:
            raise StoreError(f"The index cannot be read: {error}.") from error

    def matches(self, terms: Sequence[str], projects: Sequence[str], skipped: Sequence[str]) -> list[Match]:
        """Passages of these projects that share too much with a prompt for chance, in no `skipped` kind."""
        [(total,)] = self._select("SELECT passages FROM state", ())
        kinds, wanted = self.distinct("kind"), ""
        if "exchange" in kinds:  # They are so many that every word would seem common.
            kinds.remove("exchange")
            wanted, total = scope.as_match(Query("", kinds=kinds)), self.count(kind=kinds)
        rarity: dict[str, float] = {}
        promise: defaultdict[int, float] = defaultdict(float)
        for term in terms:
            rows = self._select(
                "SELECT rowid FROM terms WHERE terms MATCH ? LIMIT ?", (quoted(term) + wanted, _COMMON_FROM)
            )
            if len(rows) == _COMMON_FROM:
                rarity[term] = _RARITY_OF_COMMON
            elif rows:
                rarity[term] = math.log(max(total, _SMALLEST_SAMPLE) / len(rows))
                for (number,) in rows:
                    promise[number] += rarity[term]
        numbers = sorted(promise, key=promise.__getitem__, reverse=True)[:_ROWS_CONSIDERED]
        sql = f"""
            SELECT {COLUMNS}, r.source, f.stamp, t.labels || ' ' || t.text
            FROM (
                SELECT p.* FROM json_each(?) n CROSS JOIN passages p ON p.number = n.value
                WHERE p.project IN (SELECT value FROM json_each(?))
                    AND p.kind NOT IN (SELECT value FROM json_each(?)) LIMIT ?
            ) p CROSS JOIN terms t ON t.rowid = p.number
                CROSS JOIN records r ON r.path = p.path CROSS JOIN files f ON f.path = p.path
        """
        rows = self._select(
            sql, [json.dumps(numbers), json.dumps(projects), json.dumps(skipped), _CANDIDATES]
        )
        found = []
        for *fields, source, stamp, indexed in rows:
            held = set(indexed.split())
            shared = {term: rarity[term] for term in held & rarity.keys()}
            if _is_no_coincidence(shared, total):
                fit = _cosine(terms, shared, held - STOP_WORDS)
                found.append(Match(Passage(*fields), source=source, stamp=stamp, fit=fit))
        return found

    def holding(self, terms: Sequence[str], query: Query) -> list[tuple[Passage, int]]:
        """The passages in a query's scope with the rarest of the terms, each with its file's stamp."""
        promise: defaultdict[int, float] = defaultdict(float)
        for term in terms:
            rows = self._select(
                "SELECT rowid FROM terms WHERE terms MATCH ? ORDER BY rowid DESC LIMIT ?",
                (quoted(term) + scope.as_match(query), _COMMON_FROM),
            )
            for (number,) in rows:
                promise[number] += math.log(_SMALLEST_SAMPLE / len(rows))
        numbers = sorted(promise, key=lambda number: (promise[number], number), reverse=True)
        sql = f"""
            SELECT {COLUMNS}, f.stamp FROM json_each(:numbers) n CROSS JOIN passages p ON p.number = n.value
            CROSS JOIN files f ON f.path = p.path WHERE {scope.IN_SCOPE} LIMIT {query.limit:d}
        """
        rows = self._select(sql, {"numbers": json.dumps(numbers[:_ROWS_CONSIDERED]), **scope.values(query)})
        return [(Passage(*fields), stamp) for *fields, stamp in rows]

    def has_label(self, kind: str, terms: Sequence[str], projects: Sequence[str]) -> bool:
        """Whether a memory of a kind that is few in number has one of the terms among its labels."""
        sql = """
            SELECT t.labels
            FROM records r CROSS JOIN passages p ON p.path = r.path CROSS JOIN terms t ON t.rowid = p.number
            WHERE r.kind = ? AND r.project IN (SELECT value FROM json_each(?))
        """
        wanted = set(terms)
        return any(
            wanted.intersection(held.split()) for (held,) in self._select(sql, (kind, json.dumps(projects)))
        )


def _is_no_coincidence(shared: dict[str, float], total: int) -> bool:
    """The larger the store, the likelier that some passage shares a few ordinary words with any prompt."""
    words = _words_in(shared)
    if words < _FEWEST_WORDS:
        return False
    surprise = sum(shared.values()) * min(1, words / len(shared))
    return total * math.exp(-surprise) < _CHANCE_MATCHES


def _cosine(wanted: Collection[str], shared: Collection[str], held: Collection[str]) -> float:
    length = min(_words_in({*held, *shared}), _LONGEST_IN_WORDS)
    return min(1.0, _words_in(shared) / math.sqrt(_words_in(wanted) * length))


def _words_in(terms: Collection[str]) -> float:
    """Terms of an unspaced script overlap, so there two characters count as a word."""
    unspaced = [term for term in terms if not term.isascii() and is_unspaced(term[0])]
    return len(terms) - len(unspaced) + len(set("".join(unspaced))) / 2
