"""A quick look into the index as it stands, for the prompt hook.

Unlike `Index` it never scans, builds or repairs, it imports little, and its work is bounded whatever the
store holds: it follows only the rarer terms of a prompt, where BM25 would score every row with a common one.
"""

import json
import math
import sqlite3
from collections import Counter
from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from agent_recall_core.text.tokens import STOP_WORDS, is_unspaced

_COMMON_FROM = 200
_CANDIDATES = 24
_ROWS_CONSIDERED = 600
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
    stamp: int
    """The file's stamp when it was indexed."""
    fit: float
    """From 0 to 1: the cosine of the passage's words and the prompt's."""


class Glance:
    def __init__(self, file: str) -> None:
        self._db = sqlite3.connect(file, _PATIENCE, isolation_level=None)

    def close(self) -> None:
        self._db.close()

    def select(self, sql: str, values: Sequence[object]) -> list[Any]:
        return self._db.execute(sql, values).fetchall()

    def matches(self, terms: Sequence[str], projects: Sequence[str], skipped: Sequence[str]) -> list[Match]:
        """Passages of these projects that share two words or more with a prompt, in no `skipped` kind."""
        rarity: Counter[int] = Counter()
        common = set()
        for term in terms:
            sql = "SELECT rowid FROM terms WHERE terms MATCH ? LIMIT ?"
            rows = self._db.execute(sql, (_quoted(term), _COMMON_FROM)).fetchall()
            if len(rows) == _COMMON_FROM:
                common.add(term)
            elif rows:
                weight = round(10 * math.log(1 + _COMMON_FROM / len(rows)))
                rarity.update({number: weight for (number,) in rows})
        numbers = [number for number, _ in rarity.most_common(_ROWS_CONSIDERED)]
        sql = """
            SELECT p.id, p.kind, p.project, p.title, p.text, p.path, p.date, p.status, f.stamp,
                t.labels || ' ' || t.text
            FROM (
                SELECT p.* FROM json_each(?) n CROSS JOIN passages p ON p.number = n.value
                WHERE p.project IN (SELECT value FROM json_each(?))
                    AND p.kind NOT IN (SELECT value FROM json_each(?)) LIMIT ?
            ) p CROSS JOIN terms t ON t.rowid = p.number CROSS JOIN files f ON f.path = p.path
        """
        rows = self._db.execute(sql, (*map(json.dumps, (numbers, projects, skipped)), _CANDIDATES)).fetchall()
        found = (Match._make([*row[:-1], _fit(set(terms), common, set(row[-1].split()))]) for row in rows)
        return [match for match in found if match.fit]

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


def _fit(wanted: set[str], common: set[str], held: set[str]) -> float:
    shared = wanted & held
    if _words_in(shared) < _FEWEST_WORDS:
        return 0.0
    weight = (_words_in(shared) + _words_in(shared - common)) / 2
    length = min(max(_words_in(held - STOP_WORDS), weight), _LONGEST_IN_WORDS)
    return min(1.0, weight / math.sqrt(_words_in(wanted) * length))


def _words_in(terms: Collection[str]) -> float:
    """Terms of an unspaced script overlap, so there two characters count as a word."""
    unspaced = [term for term in terms if not term.isascii() and is_unspaced(term[0])]
    return len(terms) - len(unspaced) + len(set("".join(unspaced))) / 2


def _quoted(term: str) -> str:
    return '"{}"'.format(term.replace('"', '""'))
