"""Finds what a text that is being written resembles, at a cost that does not grow with the store.

BM25 would score every passage that shares a common word. This follows each term only to the latest passages
that hold it: all of them for a rare term, which is the kind that matters.
"""

import json
import math
from collections import defaultdict
from collections.abc import Mapping, Sequence

from agent_recall_core.index import scope
from agent_recall_core.index.filters import quoted
from agent_recall_core.index.postings import Select, read_passages
from agent_recall_core.types.search import Passage, Query

_MOST_TERMS = 64
_HOLDERS_FOLLOWED = 40
_FOLLOWED_IN_SCOPE = 4
_SPARE = 10
_HOLDERS = f"""
    SELECT json_group_array(rowid)
    FROM (SELECT rowid FROM terms WHERE terms MATCH ? ORDER BY rowid DESC LIMIT {_HOLDERS_FOLLOWED})
"""


def similar(select: Select, terms: Sequence[str], query: Query) -> list[Passage]:
    """The closest passage of each of the closest memories, best first."""

    holders = {term: _holders(select, term) for term in list(dict.fromkeys(terms))[:_MOST_TERMS]}
    weights = {
        term: math.log(1 + 2 * _HOLDERS_FOLLOWED / len(found)) for term, found in holders.items() if found
    }
    wanted, within = query.limit + _SPARE, scope.values(query)
    rows = read_passages(select, within, _likeliest(holders, weights), wanted)
    common = [term for term, found in holders.items() if len(found) == _HOLDERS_FOLLOWED]
    if common and len(rows) < wanted:  # Their latest holders were out of scope.
        # The further back those reach, the rarer the term is.
        rarest = sorted(common, key=lambda term: min(holders[term]))[:_FOLLOWED_IN_SCOPE]
        holders |= {term: _holders(select, term, scope.as_match(query)) for term in rarest}
        rows = read_passages(select, within, _likeliest(holders, weights), wanted)

    def closeness(held: str) -> float:
        words = held.split()
        return math.fsum(weights[term] for term in weights.keys() & words) / math.sqrt(len(words) + _SPARE)

    best: dict[tuple[str, str], Passage] = {}
    for _, passage, _ in sorted(rows, key=lambda row: (-closeness(row[2]), row[1])):
        best.setdefault((passage.id, passage.path), passage)
    return list(best.values())[: query.limit]


def longest(terms: Sequence[str], count: int) -> list[str]:
    """A cheap guess at which terms are rare."""
    return sorted(terms, key=len, reverse=True)[:count]


def _holders(select: Select, term: str, within: str = "") -> list[int]:
    return list(json.loads(select(_HOLDERS, [quoted(term) + within])[0][0]))


def _likeliest(holders: Mapping[str, list[int]], weights: Mapping[str, float]) -> list[int]:
    promise: defaultdict[int, float] = defaultdict(float)
    for term, weight in weights.items():
        for number in holders[term]:
            promise[number] += weight
    return sorted(promise, key=promise.__getitem__, reverse=True)
