"""Finds passages by the rarer terms of a text, so that a hook's work is bounded whatever the store holds.

BM25 would score every passage that has a common term.
"""

import math
from collections import defaultdict
from collections.abc import Collection, Sequence

from agent_recall_core.index.lookup import Indexed, Lookup
from agent_recall_core.text.tokens import STOP_WORDS, is_unspaced
from agent_recall_core.types.search import Query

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


def holding(lookup: Lookup, terms: Sequence[str], query: Query) -> list[Indexed]:
    """The passages in a query's scope with the rarest of the terms."""
    scores: defaultdict[int, float] = defaultdict(float)
    for term in terms:
        numbers = lookup.numbers_with(term, query, limit=_COMMON_FROM)
        for number in numbers:
            scores[number] += math.log(_SMALLEST_SAMPLE / len(numbers))
    best = sorted(scores, key=lambda number: (scores[number], number), reverse=True)
    return lookup.read(best[:_ROWS_CONSIDERED], query)


def matches(
    lookup: Lookup, terms: Sequence[str], projects: Sequence[str], skipped: Sequence[str]
) -> dict[Indexed, float]:
    """The passages that share too much with a prompt for chance, each with the cosine of their words."""
    kinds, total, uncounted = lookup.kinds(), lookup.passage_count(), ""
    if kinds.pop("exchange", 0):  # They are so many that every word would seem common.
        total, uncounted = sum(kinds.values()), "exchange"
    rarity: dict[str, float] = {}
    scores: defaultdict[int, float] = defaultdict(float)
    for term in terms:
        numbers = lookup.numbers_with(term, Query(""), limit=_COMMON_FROM, but_kind=uncounted)
        if len(numbers) == _COMMON_FROM:
            rarity[term] = _RARITY_OF_COMMON
        elif numbers:
            rarity[term] = math.log(max(total, _SMALLEST_SAMPLE) / len(numbers))
            for number in reversed(numbers):
                scores[number] += rarity[term]
    best = sorted(scores, key=scores.__getitem__, reverse=True)[:_ROWS_CONSIDERED]
    wanted = [kind for kind in kinds if kind not in skipped]
    found = {}
    for each in lookup.read(best, Query("", projects, wanted, limit=_CANDIDATES, superseded=True)):
        held = set(each.terms.split())
        shared = {term: rarity[term] for term in held & rarity.keys()}
        if _is_no_coincidence(shared, total):
            found[each] = _cosine(terms, shared, held - STOP_WORDS)
    return found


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
