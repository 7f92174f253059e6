"""Orders what the rankers have found, with the layers' help."""

import math
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from typing import TypeVar

from agent_recall_core.layer import Layer, ask_layers
from agent_recall_core.memory import Memory
from agent_recall_core.text.tokens import query_terms
from agent_recall_core.types.search import Hits, Match, Query, Ranking, Weights

Key = TypeVar("Key")


def ask_rankers(memory: Memory, query: Query) -> list[Ranking]:
    answers = memory.store.plugins.answers("rank", memory=memory, query=query)
    rankings = [answer for answer in answers if isinstance(answer, Ranking)]
    if not any(ranking.name == "keyword" for ranking in rankings):
        rankings.append(Ranking(memory.store.index.search(query_terms(query.text), query), name="keyword"))
    return rankings


def ranked(memory: Memory, hits: Hits, query: Query, limit: int) -> list[Match]:
    """The memories to show, best first. A superseded one gives its score to its latest successor."""
    current = []
    for matched, score in hits:
        if passage := memory.store.index.current(matched, query):
            current.append(Match(passage, score, replaces="" if passage is matched else matched.id))
    matches = _best_first(weighed(memory, query, current))

    def arrange(layer: Layer) -> None:
        arranged = layer.arrange(memory, query._replace(limit=limit), tuple(matches)) if matches else None
        if arranged is not None:
            matches[:] = _best_first(each._replace(duplicates=list(each.duplicates)) for each in arranged)

    ask_layers(memory.store, arrange, reverse=True)
    return matches[:limit]


def weighed(memory: Memory, query: Query, matches: Sequence[Match]) -> list[Match]:
    """Those that no layer hides, each with the layers' factors in its score."""
    passages = [match.passage for match in matches]
    hidden = set(chain(*ask_layers(memory.store, lambda layer: set(layer.hidden(memory, passages)))))
    # A roll-up holds only links to what recall finds anyway.
    shown = [match for match in matches if match.passage.kind != "rollup" and match.passage not in hidden]

    def ask(layer: Layer) -> Weights:
        given = layer.weights(memory, query.text, [match.passage for match in shown])
        return {passage: as_numbers(factors) for passage, factors in given.items()}

    answers = ask_layers(memory.store, ask)
    found = []
    for match in shown:
        weights = {name: factor for each in answers for name, factor in each.get(match.passage, {}).items()}
        found.append(match._replace(score=match.score * math.prod(weights.values()), weights=weights))
    return found


def as_numbers(given: Mapping[Key, float]) -> dict[Key, float]:
    """A plugin's answer of the wrong shape fails here, as that plugin's failure."""
    return {key: float(value) for key, value in given.items()}


def _best_first(matches: Iterable[Match]) -> list[Match]:
    """Each memory once, at its best score."""
    best: dict[tuple[str, str], Match] = {}
    for match in sorted(matches, key=lambda match: -match.score):
        best.setdefault((match.passage.id, match.passage.path), match)
    return list(best.values())
