"""Finds what a text that is being written resembles, at a cost that does not grow with the store.

BM25 would score every passage that shares a common word. This follows each term only to the latest passages
that hold it: all of them for a rare term, which is the kind that matters.
"""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import partial

from agent_recall_core.index.queries import Queries
from agent_recall_core.store import layout
from agent_recall_core.text.tokens import keywords, overlap
from agent_recall_core.types.search import Passage, Query

_MOST_TERMS = 64
_HOLDERS_FOLLOWED = 40
_FOLLOWED_IN_SCOPE = 4
_SPARE = 10
_NEAR_DUPLICATE = 0.6


def similar(index: Queries, terms: Sequence[str], query: Query) -> list[Passage]:
    """The closest passage of each of the closest memories, best first."""
    follow = partial(index.numbers_with, limit=_HOLDERS_FOLLOWED)
    holders = {term: follow(term, Query("")) for term in list(dict.fromkeys(terms))[:_MOST_TERMS]}
    weights = {
        term: math.log(1 + 2 * _HOLDERS_FOLLOWED / len(found)) for term, found in holders.items() if found
    }
    wanted = query.limit + _SPARE
    rows = index.read_passages(_likeliest(holders, weights), query, wanted)
    common = [term for term, found in holders.items() if len(found) == _HOLDERS_FOLLOWED]
    if common and len(rows) < wanted:  # Their latest holders were out of scope.
        # The further back those reach, the rarer the term is.
        rarest = sorted(common, key=lambda term: min(holders[term]))[:_FOLLOWED_IN_SCOPE]
        holders |= {term: follow(term, query) for term in rarest}
        rows = index.read_passages(_likeliest(holders, weights), query, wanted)

    def closeness(held: str) -> float:
        words = held.split()
        return math.fsum(weights[term] for term in weights.keys() & words) / math.sqrt(len(words) + _SPARE)

    best: dict[tuple[str, str], Passage] = {}
    for _, passage, _ in sorted(rows, key=lambda row: (-closeness(row[2]), row[1])):
        best.setdefault((passage.id, passage.path), passage)
    return list(best.values())[: query.limit]


def near_duplicates(index: Queries, project: str, text: str) -> list[Passage]:
    wanted = keywords(text[:1200])
    return [
        passage
        for passage in similar(index, longest(wanted, 8), Query(text, [project, layout.GLOBAL], limit=3))
        if passage.kind != "rollup"
        and not layout.is_exchange(passage.path)
        and overlap(wanted, keywords(passage.text)) >= _NEAR_DUPLICATE
    ]


def longest(terms: Sequence[str], count: int) -> list[str]:
    """A cheap guess at which terms are rare."""
    return sorted(terms, key=len, reverse=True)[:count]


def _likeliest(holders: Mapping[str, list[int]], weights: Mapping[str, float]) -> list[int]:
    promise: defaultdict[int, float] = defaultdict(float)
    for term, weight in weights.items():
        for number in holders[term]:
            promise[number] += weight
    return sorted(promise, key=promise.__getitem__, reverse=True)
