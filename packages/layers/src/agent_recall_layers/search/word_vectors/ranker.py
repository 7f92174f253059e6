"""A ranker for questions that are worded differently from their answers. It adds to the keyword score.

Nothing is stored for it. The query's words and their nearest neighbours bring in a bounded number of
passages through the keyword index, and those are scored by the cosine of their summed word vectors.

It stays out when one passage holds most of the query's words, and counts for more the less any passage
does. A passage that shares no word must clear a bar that rises with the store's size, so that an unrelated
question finds nothing.
"""

import heapq
import math
from collections import defaultdict
from collections.abc import Container, Mapping, Sequence
from datetime import date
from operator import mul

from agent_recall_core import clock
from agent_recall_core.api import Passage, Query, Ranking
from agent_recall_core.text.tokens import MAX_QUERY, MAX_QUERY_TERMS, is_unspaced, keywords
from agent_recall_core.types.search import Hits
from agent_recall_layers.search.periods import period_in
from agent_recall_layers.search.postings import Postings
from agent_recall_layers.search.word_vectors import table
from agent_recall_layers.search.word_vectors.table import Vector, WordVectors

NAME = "vectors"

# A similarity of 1 is worth this many words that no other passage has, if no word of the query is found.
_WORTH_IN_RARE_WORDS = 15
_ENOUGH_COVERAGE = 0.8
# Chinese vectors are borrowed from English words, and an entry in a log leans on those around it.
_CHINESE_WEIGHT, _LOG_ENTRY_WEIGHT = 0.25, 0.4
_CANDIDATES, _MOST_EXPANDED, _MOST_MATCHES = 50, 8, 2000
_NEAREST_WEIGHT, _HALVED_AT_PLACE = 0.6, 30
_FULL_LENGTH_IN_BYTES = 200
_NOISE, _LEAST_WITHOUT_A_SHARED_WORD = 0.15, 0.2
# The best similarity that an unrelated query gets by chance grows with the logarithm of the store's size.
_CHANCE, _CHANCE_GROWTH = 0.2, 0.025


def rank(postings: Postings, query: Query) -> Ranking | None:
    if not postings:
        return None
    terms = _terms(query.text)
    held = _held_rarity(postings, terms)
    if _coverage(postings, terms, held) >= _ENOUGH_COVERAGE:  # Then the table need not even be read.
        return None
    vectors = table.load()
    known = [term for term in terms if term in vectors]
    # A word that neither the store nor the table has says nothing about how well the keywords did.
    telling = [term for term in terms if term in known or postings.strengths(term)]
    coverage = _coverage(postings, telling, held)
    trust = _trust(terms, known)
    if not trust or coverage >= _ENOUGH_COVERAGE:
        return None
    weight = _WORTH_IN_RARE_WORDS * postings.rarity(1) * trust * (1 - coverage) ** 2
    hits = _hits(postings, vectors, known, held)[: query.limit]
    return Ranking(hits, weight, name=NAME, adds_to="keyword", is_rough=True)


def _hits(postings: Postings, vectors: WordVectors, terms: Sequence[str], held: Container[int]) -> Hits:
    """The closest passage of each memory. `held` has the passages that share a word with the query."""
    asked = _query_vector(postings, vectors, terms)
    least = _LEAST_WITHOUT_A_SHARED_WORD if held else _CHANCE + _CHANCE_GROWTH * math.log(1 + len(postings))
    found = []
    for number, passage, its_terms in postings.read(_candidates(postings, vectors, terms)):
        # A passage of a few words is close to any query that shares one of them.
        substance = math.sqrt(min(len(passage.text.encode()) / _FULL_LENGTH_IN_BYTES, 1))
        similarity = substance * table.cosine(asked, vectors.sum(its_terms.split()))
        if similarity > (_NOISE if number in held else least):
            is_in_log = number - 1 in postings or number + 1 in postings
            found.append((passage, (similarity - _NOISE) * (_LOG_ENTRY_WEIGHT if is_in_log else 1)))
    best: dict[tuple[str, str], tuple[Passage, float]] = {}
    for passage, score in sorted(found, key=lambda hit: -hit[1]):
        best.setdefault((passage.id, passage.path), (passage, score))
    return list(best.values())


def _trust(terms: Sequence[str], known: Sequence[str]) -> float:
    """How well the table speaks the query's language, from 0 to 1."""
    # Many pairs of Chinese characters straddle two words, so it says nothing that they are unknown.
    foreign = [term for term in terms if term not in known and not is_unspaced(term[0])]
    if not known or len(foreign) > len(known):
        return 0.0
    return _CHINESE_WEIGHT if any(is_unspaced(term[0]) for term in known) else 1.0


def _terms(text: str) -> list[str]:
    """A time in the query asks for a date, and not for passages about time."""
    text = text[:MAX_QUERY]
    period = period_in(text, date.fromisoformat(clock.today()))
    return keywords(text.replace(period.words, " ") if period else text)[:MAX_QUERY_TERMS]


def _rarity(postings: Postings, term: str) -> float:
    return postings.rarity(len(postings.strengths(term)))


def _held_rarity(postings: Postings, terms: Sequence[str]) -> dict[int, float]:
    """For each passage that holds some of the terms, the sum of their rarities."""
    held: dict[int, float] = defaultdict(float)
    for term in terms:
        rarity = _rarity(postings, term)
        for number in postings.strengths(term):
            held[number] += rarity
    return held


def _coverage(postings: Postings, terms: Sequence[str], held: Mapping[int, float]) -> float:
    """The largest share of the terms that one passage holds, with rare terms counting more."""
    total = sum(_rarity(postings, term) for term in terms)
    return max(held.values(), default=0.0) / total if total else 1.0


def _query_vector(postings: Postings, vectors: WordVectors, terms: Sequence[str]) -> Vector:
    """A word that is everywhere in this store, such as the product's name, counts less."""
    weights = [math.sqrt(_rarity(postings, term)) for term in terms]
    dimensions = zip(*(vectors.sum([term]) for term in terms), strict=True)
    return [sum(map(mul, weights, values)) for values in dimensions]


def _candidates(postings: Postings, vectors: WordVectors, terms: Sequence[str]) -> list[int]:
    """The passages that hold most of the query's words, or words close to them."""
    importance = {term: math.hypot(*vectors.sum([term])) for term in terms}
    expanded = heapq.nlargest(_MOST_EXPANDED, terms, key=importance.__getitem__)
    scores: dict[int, float] = defaultdict(float)
    for term in expanded:
        matches = _matches(postings, term, vectors.neighbours(term), budget=_MOST_MATCHES // len(expanded))
        for number, match in matches.items():
            scores[number] += importance[term] * match
    return heapq.nlargest(_CANDIDATES, scores, key=lambda number: (scores[number], -postings.age(number)))


def _matches(postings: Postings, term: str, neighbours: Sequence[str], *, budget: int) -> dict[int, float]:
    """How well each passage matches a term, by itself or else by its closest neighbour."""
    rarity = _rarity(postings, term)
    matches = dict.fromkeys(postings.strengths(term), rarity)
    for place, neighbour in enumerate(neighbours):
        if len(matches) > budget:
            break
        if holders := postings.strengths(neighbour):
            closeness = _NEAREST_WEIGHT / (1 + place / _HALVED_AT_PLACE)
            matches = dict.fromkeys(holders, closeness * min(rarity, postings.rarity(len(holders)))) | matches
    return matches
