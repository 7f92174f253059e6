"""`recall`: one ranked list over every layer."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from itertools import islice
from typing import Any, NamedTuple

from agent_recall_core import arguments
from agent_recall_core.corrections import rulebook
from agent_recall_core.corrections.rule import overridden_ids
from agent_recall_core.index import successors
from agent_recall_core.index.keyword import query_terms
from agent_recall_core.index.passages import Passage, Query, days_since
from agent_recall_core.layers import digests, ratings
from agent_recall_core.layers.palace.links import linked_paths
from agent_recall_core.memory import Memory
from agent_recall_core.operations.awareness.feedback import rate
from agent_recall_core.results import Result
from agent_recall_core.retrieval.fusion import Hits, Ranking, fuse
from agent_recall_core.store import layout

_MIN_CANDIDATES = 50
# Days until a memory's freshness falls to 1/e. Other kinds do not fade.
_STRENGTH = {"journal": 2, "note": 2, "check": 2, "bug_fix": 180}
# Freshness only reorders near ties: unbounded, it buries every good old answer.
_FRESHNESS_SHARE = 0.1
_CANDIDATE_RULE_WEIGHT = 0.5
_MOST_LINKED, _LINKED_WEIGHT = 2, 0.6


@dataclass(frozen=True)
class Hit:
    id: str
    kind: str
    project: str
    title: str
    text: str
    path: str
    date: str
    score: float
    status: str = ""
    """As its file states it. For a correction: `active` or `candidate`."""
    replaces: str = ""
    """The id of the superseded memory that matched, and in whose place this one stands."""
    linked_from: str = ""
    """The id of the best result, if this one is here because the two are linked."""


class _Found(NamedTuple):
    passage: Passage
    score: float
    replaces: str = ""
    linked_from: str = ""


@dataclass(frozen=True)
class Recalled(Result):
    results: list[Hit]
    semantic_leg: str = ""
    """With embeddings on: `ok`, or why these results are by keywords alone."""
    rankers: dict[str, str] = field(default_factory=dict)
    """What each ranker that has something to say reports, by its name."""

    def card(self) -> str:
        entries = []
        for number, hit in enumerate(self.results, 1):
            kind = "unconfirmed correction" if hit.status == "candidate" else hit.kind
            heading = f"{number}. [{hit.id}] {kind}, {hit.project or 'global'}, {hit.date}"
            heading += f", replaces {hit.replaces}" if hit.replaces else ""
            heading += f", linked to {hit.linked_from}" if hit.linked_from else ""
            title = "" if hit.text.startswith(hit.title.rstrip("…")) else f": {hit.title}"
            entries.append("\n   ".join([heading + title, *filter(None, hit.text.splitlines())]))
        trouble = [f"{name}: {status}" for name, status in self.rankers.items() if status != "ok"]
        return "\n".join([*(entries or ["Nothing matches."]), *trouble])


def recall(
    memory: Memory,
    query: str,
    limit: int = 10,
    *,
    all_projects: bool = False,
    since: str | date | None = None,
    feedback: Sequence[Mapping[str, Any]] | None = None,
) -> Recalled:
    """Search this project's memories and the global ones, best first. Any text is a valid query.

    `feedback` rates earlier results for this query, each as `{"id": ..., "useful": true}`.
    """
    limit, earliest = arguments.positive("limit", limit), arguments.day("since date", since)
    scope = None if all_projects else [memory.project, layout.GLOBAL]
    memory.store.index.refresh()
    if feedback:
        rate(memory, feedback, str(query))
    search = Query(str(query), scope, since=earliest, limit=max(limit * 2, _MIN_CANDIDATES))
    answers = memory.store.plugins.answers("rank", memory=memory, query=search._replace(superseded=True))
    rankings = [answer for answer in answers if isinstance(answer, Ranking)]
    ranked = _best_first(_matches(memory, fuse(rankings), search))
    ranked = _best_first([*ranked, *_linked(memory, ranked[0], search)]) if ranked else []
    statuses = {ranking.name: ranking.status for ranking in rankings if ranking.status}
    hits = [_hit(memory, found, ranked[0].score) for found in ranked[:limit]]
    return Recalled(hits, statuses.get("semantic", ""), statuses)


def _matches(memory: Memory, fused: Hits, search: Query) -> list[_Found]:
    store = memory.store
    has_global_rule = any(passage.kind == "correction" and not passage.project for passage, _ in fused)
    overridden = overridden_ids(rulebook.load(store, memory.project)) if has_global_rule else set()
    found = []
    for matched, score in fused:
        passage = successors.current(store.index, store.storage, matched, search)
        if passage and passage.id not in overridden and _is_worth_showing(memory, passage):
            found.append(_Found(passage, score * _weight(passage), "" if passage is matched else matched.id))
    rated = ratings.weights(store.index, (each.passage.id for each in found), query_terms(search.text))
    return [each._replace(score=each.score * rated[each.passage.id]) for each in found]


def _linked(memory: Memory, best: _Found, search: Query) -> list[_Found]:
    """The first memories that the best match is linked with."""
    paths = linked_paths(memory.store, best.passage.path)
    starts = (memory.store.index.first_passage("path", path, search) for path in paths)
    shown = (passage for passage in starts if passage and _is_worth_showing(memory, passage))
    return [
        _Found(passage, best.score * _LINKED_WEIGHT * _weight(passage), linked_from=best.passage.id)
        for passage in islice(shown, _MOST_LINKED)
    ]


def _best_first(found: list[_Found]) -> list[_Found]:
    """Each memory once, at its best score."""
    best: dict[tuple[str, str], _Found] = {}
    for each in sorted(found, key=lambda each: -each.score):
        best.setdefault((each.passage.id, each.passage.path), each)
    return list(best.values())


def _is_worth_showing(memory: Memory, passage: Passage) -> bool:
    if passage.kind == digests.KIND:
        record = memory.store.storage.read(passage.path)
        return record is not None and not digests.why_stale(memory, record)
    return passage.kind != "rollup"  # It holds only links to what recall finds anyway.


def _weight(passage: Passage) -> float:
    if passage.status == "candidate":
        return _CANDIDATE_RULE_WEIGHT
    age = days_since(passage.date)
    return 1 - _FRESHNESS_SHARE * (1 - math.exp(-age / _STRENGTH.get(passage.kind, math.inf)))


def _hit(memory: Memory, found: _Found, best_score: float) -> Hit:
    located = found.passage._replace(path=memory.store.storage.locate(found.passage.path))
    score = round(found.score / best_score, 4)
    return Hit(**located._asdict(), score=score, replaces=found.replaces, linked_from=found.linked_from)
