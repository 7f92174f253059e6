"""Orders what the rankers have found, with the layers' help.

A superseded memory gives its score to its latest successor. The first two memories that the best result
links to get part of its score.
"""

import math
import os
from collections import ChainMap
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from typing import NamedTuple, TypeVar

from agent_recall_core.layer import Layer, ask_layers
from agent_recall_core.memory import Memory
from agent_recall_core.text.tokens import query_terms
from agent_recall_core.types.search import Hits, Passage, Query, Ranking, Weights

Key = TypeVar("Key")

_MOST_LINKED, _LINKED_WEIGHT = 2, 0.6


class Match(NamedTuple):
    passage: Passage
    score: float
    replaces: str = ""
    linked_from: str = ""
    weights: Mapping[str, float] = {}
    """The layers' factors, which are part of the score."""


def ask_rankers(memory: Memory, query: Query) -> list[Ranking]:
    answers = memory.store.plugins.answers("rank", memory=memory, query=query)
    rankings = [answer for answer in answers if isinstance(answer, Ranking)]
    if not any(ranking.name == "keyword" for ranking in rankings):
        rankings.append(Ranking(memory.store.index.search(query_terms(query.text), query), name="keyword"))
    return rankings


def ranked(memory: Memory, hits: Hits, query: Query) -> list[Match]:
    """The memories to show, best first."""
    current = []
    for matched, score in hits:
        if passage := memory.store.index.current(matched, query):
            current.append(Match(passage, score, replaces="" if passage is matched else matched.id))
    matches = _best_first(_weighed(memory, query, _shown(memory, current)))
    scores = {match.passage: match.score for match in matches}
    for higher in ask_layers(memory.store, lambda layer: as_numbers(layer.promoted(query.text, scores))):
        matches = [match._replace(score=higher.get(match.passage, match.score)) for match in matches]
    matches = _best_first(matches)
    return _best_first([*matches, *_linked(memory, query, matches[0])]) if matches else []


def folded(memory: Memory, matches: Sequence[Match], query: str, limit: int) -> list[tuple[Match, list[str]]]:
    """The first matches, each with the ids of later ones that say the same."""
    passages = [match.passage for match in matches]
    repeats = ChainMap(
        *ask_layers(memory.store, lambda layer: dict(layer.duplicates(query, passages, limit)))
    )
    shown = [match for match in matches if match.passage not in repeats][:limit]
    return [(match, [each.id for each in repeats if repeats[each] == match.passage]) for match in shown]


def as_numbers(given: Mapping[Key, float]) -> dict[Key, float]:
    """A plugin's answer of the wrong shape fails here, as that plugin's failure."""
    return {key: float(value) for key, value in given.items()}


def _shown(memory: Memory, matches: Sequence[Match]) -> list[Match]:
    passages = [match.passage for match in matches]
    hidden = set[Passage]().union(
        *ask_layers(memory.store, lambda layer: set(layer.hidden(memory, passages)))
    )
    # A roll-up holds only links to what recall finds anyway.
    return [match for match in matches if match.passage.kind != "rollup" and match.passage not in hidden]


def _weighed(memory: Memory, query: Query, matches: Sequence[Match]) -> list[Match]:
    passages = [match.passage for match in matches]

    def ask(layer: Layer) -> Weights:
        return {
            each: as_numbers(given) for each, given in layer.weights(memory, query.text, passages).items()
        }

    answers = ask_layers(memory.store, ask)
    weighed = []
    for match in matches:
        weights = {name: factor for each in answers for name, factor in each.get(match.passage, {}).items()}
        weighed.append(match._replace(score=match.score * math.prod(weights.values()), weights=weights))
    return weighed


def _linked(memory: Memory, query: Query, best: Match) -> list[Match]:
    if os.path.isabs(best.passage.path):  # A ranker found it outside the store.
        return []
    store, linked = memory.store, []
    score = _LINKED_WEIGHT * best.score / math.prod(best.weights.values())
    for path in chain(*ask_layers(store, lambda layer: list(layer.linked(store, best.passage.path)))):
        if passage := store.index.first_passage("path", path, query):
            linked += _shown(memory, [Match(passage, score, linked_from=best.passage.id)])
        if len(linked) == _MOST_LINKED:
            break
    return _weighed(memory, query, linked) if linked else []


def _best_first(matches: Iterable[Match]) -> list[Match]:
    """Each memory once, at its best score."""
    best: dict[tuple[str, str], Match] = {}
    for match in sorted(matches, key=lambda match: -match.score):
        best.setdefault((match.passage.id, match.passage.path), match)
    return list(best.values())
