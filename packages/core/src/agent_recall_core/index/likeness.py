"""Finds what a text that is being written resembles, at a cost that does not grow with the store.

BM25 would score every passage that shares a common word. This follows each term only to the latest passages
that hold it: all of them for a rare term, which is the kind that matters.
"""

import heapq
import json
import math
from collections import defaultdict
from collections.abc import Sequence

from agent_recall_core.index import scope
from agent_recall_core.index.passages import Passage, Query
from agent_recall_core.index.postings import Select, read_passages

_MOST_TERMS = 64
_HOLDERS_FOLLOWED = 40
_SPARE = 10
_HOLDERS = f"""
    SELECT json_group_array(rowid)
    FROM (SELECT rowid FROM terms WHERE terms MATCH ? ORDER BY rowid DESC LIMIT {_HOLDERS_FOLLOWED})
"""


def similar(select: Select, terms: Sequence[str], query: Query) -> list[Passage]:
    """The closest passage of each of the closest memories, best first."""
    within, weights = scope.as_match(query), {}
    promise: defaultdict[int, float] = defaultdict(float)
    for term in list(dict.fromkeys(terms))[:_MOST_TERMS]:
        [(listed,)] = select(_HOLDERS, [scope.quoted(term) + within])
        holders = json.loads(listed)
        weights[term] = math.log(1 + 2 * _HOLDERS_FOLLOWED / (len(holders) or 1))
        for number in holders:
            promise[number] += weights[term]

    def closeness(held: str) -> float:
        words = held.split()
        return math.fsum(weights[term] for term in weights.keys() & words) / math.sqrt(len(words) + _SPARE)

    likeliest = heapq.nlargest(query.limit + _SPARE, promise, key=promise.__getitem__)
    rows = read_passages(select, scope.values(query), likeliest)
    best: dict[tuple[str, str], Passage] = {}
    for _, passage, _ in sorted(rows, key=lambda row: (-closeness(row[2]), row[1])):
        best.setdefault((passage.id, passage.path), passage)
    return list(best.values())[: query.limit]
