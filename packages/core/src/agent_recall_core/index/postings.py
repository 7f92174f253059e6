"""The passages of one scope and the terms that they hold, as plain numbers for a ranker to add up.

FTS5's own `bm25()` looks up the length of every row that matches, which is most of its cost. Here the
lengths are read once, and hold until a passage changes.
"""

import json
import math
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from agent_recall_core.index.passages import Passage
from agent_recall_core.index.scope import COLUMNS, IN_SCOPE

Select = Callable[[str, Sequence[object] | Mapping[str, object]], list[Any]]

_K1 = 1.2
# Lower than the usual 0.75: a short memory is seldom a better answer for being short.
_B = 0.3
_MOST_KEPT = 500_000
_TERM_USES = "SELECT group_concat(doc) FROM term_uses WHERE term = ?"
_PHRASE_USES = """SELECT group_concat(rowid) FROM terms WHERE terms MATCH '"' || ? || '"'"""


class Postings:
    """Passages are known by number. Those of one file are numbered in order, apart from any other file's."""

    def __init__(self, select: Select, scope: Mapping[str, object]) -> None:
        self._select, self._scope = select, scope
        sql = "SELECT date, group_concat(number), group_concat(length) FROM passages p"
        rows = select(f"{sql} WHERE {IN_SCOPE} GROUP BY date", scope)
        self.by_day: dict[str, list[int]] = {day: _list(numbers) for day, numbers, _ in rows}
        lengths = [length for *_, listed in rows for length in _list(listed)]
        slope = _K1 * _B * len(lengths) / (math.fsum(lengths) or 1)
        numbers = (number for listed in self.by_day.values() for number in listed)
        self._norms = {
            number: _K1 * (1 - _B) + slope * length for number, length in zip(numbers, lengths, strict=True)
        }
        self._strengths: dict[str, dict[int, float]] = {}
        self._kept = 0
        self._vocabulary: dict[str, list[str]] = {}

    def __len__(self) -> int:
        return len(self._norms)

    def strengths(self, term: str) -> Mapping[int, float]:
        """How much each passage is about a term or a phrase, from 0 to 1: BM25's saturated frequency."""
        if (found := self._strengths.get(term)) is None:
            [(listed,)] = self._select(_PHRASE_USES if " " in term else _TERM_USES, [term])
            norms, uses = self._norms, Counter(_list(listed))
            found = {number: n / (n + norms[number]) for number, n in uses.items() if number in norms}
            if self._kept > _MOST_KEPT:
                self._strengths, self._kept = {}, 0
            self._strengths[term] = found
            self._kept += len(found) + 1
        return found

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
        """These passages, each with its number and with its terms in order."""
        sql = f"""
            SELECT p.number, t.text, {COLUMNS}
            FROM json_each(:numbers) n CROSS JOIN passages p ON p.number = n.value
                CROSS JOIN terms t ON t.rowid = p.number
            WHERE {IN_SCOPE}
        """
        rows = self._select(sql, {**self._scope, "numbers": json.dumps(list(numbers))})
        return [(row[0], Passage._make(row[2:]), row[1]) for row in rows]

    def containing(self, text: str) -> Mapping[int, float]:
        """Like `strengths`, for text that has no terms, such as `=>`."""
        rows = self._select("SELECT number FROM passages WHERE instr(text, ?)", [text])
        return {number: 1 / (1 + self._norms[number]) for (number,) in rows if number in self._norms}


def _list(joined: str | None) -> list[Any]:
    """Reading one joined string is ten times as quick as reading a row for each value."""
    return list(json.loads(f"[{joined or ''}]"))
