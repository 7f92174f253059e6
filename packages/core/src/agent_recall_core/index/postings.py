"""The passages of one scope and the terms that they hold, as plain numbers for a ranker to add up.

FTS5's own `bm25()` looks up the length of every row that matches, which is most of its cost. Here the
lengths are read once, and hold until a passage changes.
"""

import json
import math
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any

from agent_recall_core.index.queries import Queries
from agent_recall_core.index.scope import IN_SCOPE, of_kinds, values
from agent_recall_core.types.search import Passage, Query

Select = Callable[[str, Sequence[object] | Mapping[str, object]], list[Any]]

_K1 = 1.2
# Lower than the usual 0.75: a short memory is seldom a better answer for being short.
_B = 0.3
_MOST_KEPT = 500_000
_TERM_USES = "SELECT group_concat(doc) FROM term_uses WHERE term = ?"
_PHRASE_USES = """SELECT group_concat(rowid) FROM terms WHERE terms MATCH '"' || ? || '"'"""


class Postings:
    """Passages are known by number. Those of one file are numbered in order, apart from any other file's."""

    def __init__(self, index: Queries, select: Select, query: Query, earlier: "Postings | None") -> None:
        """If passages were only added since the scope's `earlier` postings, only those are read."""
        self._index, self._select, self._query = index, select, query
        [(self.generation, self.last_removal)] = select("SELECT generation, last_removal FROM state", ())
        known = earlier._lengths if earlier and earlier.last_removal == self.last_removal else {}
        sql = f"""
            SELECT group_concat(number), group_concat(length) FROM passages p
            WHERE number > :last AND {IN_SCOPE}
        """
        numbers, lengths = map(_list, select(sql, {**values(query), "last": max(known, default=0)})[0])
        self._lengths: dict[int, int] = dict(known)
        self._lengths.update(zip(numbers, lengths, strict=True))
        self._slope = _K1 * _B * len(self) / (sum(self._lengths.values()) or 1)
        self._strengths: dict[str, dict[int, float]] = {}
        self._kept = 0
        self._vocabulary: dict[str, list[str]] = {}

    def __len__(self) -> int:
        return len(self._lengths)

    def __contains__(self, number: int) -> bool:
        return number in self._lengths

    @cached_property
    def by_day(self) -> dict[str, list[int]]:
        rows = self._select("SELECT date, group_concat(number) FROM passages GROUP BY date", ())
        return {day: list(self._lengths.keys() & _list(numbers)) for day, numbers in rows}

    def strengths(self, term: str) -> Mapping[int, float]:
        """How much each passage is about a term or a phrase, from 0 to 1: BM25's saturated frequency."""
        if (found := self._strengths.get(term)) is None:
            [(listed,)] = self._select(_PHRASE_USES if " " in term else _TERM_USES, [term])
            found = self._saturated(_list(listed))
            if self._kept > _MOST_KEPT:
                self._strengths, self._kept = {}, 0
            self._strengths[term] = found
            self._kept += len(found) + 1
        return found

    def of_other_kinds(self, kind: str) -> set[int]:
        """The passages in scope that are not of this kind."""
        kinds = [other for other in self._index.kinds() if other != kind]
        sql = "SELECT group_concat(rowid) FROM terms WHERE terms MATCH ?"
        return self._lengths.keys() & _list(self._select(sql, [of_kinds(kinds)])[0][0]) if kinds else set()

    def rarity(self, holders: int) -> float:
        """The inverse document frequency of what this many passages have. It is never negative."""
        return math.log(1 + (len(self) - holders + 0.5) / (holders + 0.5))

    def vocabulary(self, initial: str) -> list[str]:
        """The terms that begin with a letter, in any scope, in order."""
        if initial not in self._vocabulary:
            sql = "SELECT term FROM term_list WHERE term >= ? AND term < ?"
            self._vocabulary[initial] = [
                term for (term,) in self._select(sql, [initial, chr(ord(initial) + 1)])
            ]
        return self._vocabulary[initial]

    def read(self, numbers: Iterable[int]) -> list[tuple[int, Passage, str]]:
        return self._index.read_passages(numbers, self._query)

    def containing(self, text: str) -> Mapping[int, float]:
        """Like `strengths`, for text that has no terms, such as `=>`."""
        rows = self._select("SELECT number FROM passages WHERE instr(text, ?)", [text])
        return self._saturated(number for (number,) in rows)

    def _saturated(self, uses: Iterable[int]) -> dict[int, float]:
        lengths, slope, base = self._lengths, self._slope, _K1 * (1 - _B)
        counts = Counter(uses).items()
        return {number: n / (n + base + slope * lengths[number]) for number, n in counts if number in lengths}


def _list(joined: str | None) -> list[Any]:
    """Reading one joined string is ten times as quick as reading a row for each value."""
    return list(json.loads(f"[{joined or ''}]"))
