"""The passages of one scope and the terms that they hold, as plain numbers for a ranker to add up.

FTS5's own `bm25()` looks up the length of every row that matches, which is most of its cost. Here the
lengths are read once, and hold until a passage changes.
"""

import math
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cached_property

from agent_recall_core.index import scope
from agent_recall_core.index.index import Index
from agent_recall_core.index.sync import TERM
from agent_recall_core.types.search import Passage, Query

_K1 = 1.2
# Lower than the usual 0.75: a short memory is seldom a better answer for being short.
_B = 0.3
_MOST_KEPT = 500_000
_SCOPES_KEPT = 4


class Postings:
    """Passages are known by number. Those of one file are numbered in order, apart from any other file's."""

    def __init__(self, index: Index, query: Query, earlier: "Postings | None") -> None:
        """If passages were only added since the scope's `earlier` postings, only those are read."""
        self._index, self._query = index, query
        self.generation = index.generation()
        _, self.last_removal = self.generation
        known = earlier._lengths if earlier and earlier.last_removal == self.last_removal else {}
        self._lengths: dict[int, int] = known | index.lengths(query, after=max(known, default=0))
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
        return {day: list(self._lengths.keys() & held) for day, held in self._index.numbers_by_day().items()}

    def strengths(self, term: str) -> Mapping[int, float]:
        """How much each passage is about a term or a phrase, from 0 to 1: BM25's saturated frequency."""
        if (found := self._strengths.get(term)) is None:
            found = self._saturated(self._index.uses(term))
            if self._kept > _MOST_KEPT:
                self._strengths, self._kept = {}, 0
            self._strengths[term] = found
            self._kept += len(found) + 1
        return found

    def of_other_kinds(self, kind: str) -> set[int]:
        """The passages in scope that are not of this kind."""
        kinds = [other for other in self._index.kinds() if other != kind]
        return self._lengths.keys() & self._index.numbers_of(kinds) if kinds else set()

    def age(self, number: int) -> int:
        """Orders equal matches: it is less for a newer passage, and the same after a rebuild."""
        return self._lengths[number] % TERM

    def rarity(self, holders: int) -> float:
        """The inverse document frequency of what this many passages have. It is never negative."""
        return math.log(1 + (len(self) - holders + 0.5) / (holders + 0.5))

    def vocabulary(self, initial: str) -> list[str]:
        """The terms that begin with a letter, in any scope, in order."""
        if initial not in self._vocabulary:
            self._vocabulary[initial] = self._index.vocabulary(initial)
        return self._vocabulary[initial]

    def read(self, numbers: Iterable[int]) -> list[tuple[int, Passage, str]]:
        return self._index.read_passages(numbers, self._query)

    def containing(self, text: str) -> Mapping[int, float]:
        """Like `strengths`, for text that has no terms, such as `=>`."""
        return self._saturated(self._index.numbers_containing(text))

    def _saturated(self, uses: Iterable[int]) -> dict[int, float]:
        lengths, slope, base = self._lengths, self._slope, _K1 * (1 - _B)
        counts = Counter(uses).items()
        return {number: n / (n + base + slope * lengths[number]) for number, n in counts if number in lengths}


def in_scope(index: Index, query: Query) -> Postings:
    """The postings of a query's scope. A running program keeps those of the last few scopes."""
    kept: dict[str, Postings] = index.cache.setdefault(__name__, {})
    key = repr(scope.values(query))
    found = kept.pop(key, None)
    if found is None or found.generation != index.generation():
        found = Postings(index, query, earlier=found)
    kept[key] = found
    for oldest in list(kept)[:-_SCOPES_KEPT]:
        kept.pop(oldest, None)
    return found
