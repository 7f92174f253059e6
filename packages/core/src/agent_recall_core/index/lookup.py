"""A quick look into the index as it stands, for the prompt hook.

Unlike `Index` it never scans, builds or repairs, it imports little, and its work is bounded whatever the
store holds: it follows only the rarer terms of a prompt, where BM25 would score every row with a common one.
"""

import json
import math
import sqlite3
from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from agent_recall_core.index import recency
from agent_recall_core.text.tokens import STOP_WORDS, is_unspaced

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
_PATIENCE = 0.02


class Match(NamedTuple):
    id: str
    kind: str
    project: str
    title: str
    text: str
    path: str
    date: str
    status: str
    source: str
    stamp: int
    """The file's stamp when it was indexed."""
    fit: float
    """From 0 to 1: the cosine of the passage's words and the prompt's."""


class Glance:
    def __init__(self, file: str) -> None:
        self._db = sqlite3.connect(file, timeout=_PATIENCE, isolation_level=None)

    def close(self) -> None:
        self._db.close()

    def select(self, sql: str, values: Sequence[object]) -> list[Any]:
        return self._db.execute(sql, values).fetchall()

    def matches(self, terms: Sequence[str], projects: Sequence[str], skipped: Sequence[str]) -> list[Match]:
        """Passages of these projects that share too much with a prompt for chance, in no `skipped` kind."""
        [(total,)] = self.select("SELECT passages FROM state", ())
        rarity: dict[str, float] = {}
        promise: defaultdict[int, float] = defaultdict(float)
        for term in terms:
            rows = self.select(
                "SELECT rowid FROM terms WHERE terms MATCH ? LIMIT ?", (_quoted(term), _COMMON_FROM)
            )
            if len(rows) == _COMMON_FROM:
                rarity[term] = _RARITY_OF_COMMON
            elif rows:
                rarity[term] = math.log(max(total, _SMALLEST_SAMPLE) / len(rows))
                for (number,) in rows:
                    promise[number] += rarity[term]
        numbers = sorted(promise, key=promise.__getitem__, reverse=True)[:_ROWS_CONSIDERED]
        sql = """
            SELECT p.id, p.kind, p.project, p.title, p.text, p.path, p.date, p.status, r.source, f.stamp,
                t.labels || ' ' || t.text
            FROM (
                SELECT p.* FROM json_each(?) n CROSS JOIN passages p ON p.number = n.value
                WHERE p.project IN (SELECT value FROM json_each(?))
                    AND p.kind NOT IN (SELECT value FROM json_each(?)) LIMIT ?
            ) p CROSS JOIN terms t ON t.rowid = p.number
                CROSS JOIN records r ON r.path = p.path CROSS JOIN files f ON f.path = p.path
        """
        rows = self._db.execute(sql, (*map(json.dumps, (numbers, projects, skipped)), _CANDIDATES)).fetchall()
        found = []
        for *fields, indexed in rows:
            held = set(indexed.split())
            shared = {term: rarity[term] for term in held & rarity.keys()}
            if _is_no_coincidence(shared, total):
                found.append(Match._make([*fields, _cosine(terms, shared, held - STOP_WORDS)]))
        return found

    def newest(self, kind: str, project: str) -> str:
        """The path of a project's newest record of a kind, or ""."""
        sql = f"""
            SELECT path FROM records WHERE kind = ?1 AND project = ?2
            AND date >= {recency.earliest_of_newest(1)} ORDER BY {recency.newest_first()} LIMIT 1
        """
        return next((path for (path,) in self.select(sql, (kind, project))), "")

    def has_label(self, kind: str, terms: Sequence[str], projects: Sequence[str]) -> bool:
        """Whether a memory of a kind that is few in number has one of the terms among its labels."""
        sql = """
            SELECT t.labels
            FROM records r CROSS JOIN passages p ON p.path = r.path CROSS JOIN terms t ON t.rowid = p.number
            WHERE r.kind = ? AND r.project IN (SELECT value FROM json_each(?))
        """
        wanted = set(terms)
        return any(
            wanted.intersection(held.split()) for (held,) in self.select(sql, (kind, json.dumps(projects)))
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


def _quoted(term: str) -> str:
    return '"{}"'.format(term.replace('"', '""'))
