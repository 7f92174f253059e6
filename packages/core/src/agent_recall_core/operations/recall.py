"""`recall`: one ranked list over every layer.

A superseded memory gives its score to its latest successor, which names it in `replaces`. The first two
memories that the best result links to get part of its score, and have `linked_from`. Of two results that
say the same, the better lists the other in `duplicates`, but a rule is never folded away.
"""

import math
import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from itertools import chain
from typing import Any, NamedTuple

from agent_recall_core import arguments
from agent_recall_core.errors import InputError
from agent_recall_core.kinds import KINDS, parse_kind
from agent_recall_core.layer import ask_layers, layers_of
from agent_recall_core.memory import READERS_WAIT, Memory
from agent_recall_core.results import Result
from agent_recall_core.retrieval.duplicates import say_the_same
from agent_recall_core.retrieval.explanation import Explanation, explained
from agent_recall_core.retrieval.fusion import fuse
from agent_recall_core.store import layout
from agent_recall_core.text.tokens import query_terms
from agent_recall_core.types.search import Hits, Passage, Query, Ranking

_FOLDER_KINDS = ("journal", "skill", "digest")
_STILL_INDEXING = (
    "Some memories were not searched, since the index is still being built. Each recall builds more of it, "
    "and `agent-recall doctor` builds the rest at once."
)
_MIN_CANDIDATES = 50
_UNVERIFIED = {"exchange": "said in a session (unverified)", "repair": "seen in a session (unverified)"}
_FOLDED_WITHIN = 10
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
    duplicates: list[str] = field(default_factory=list)
    """The ids of other matches that say the same."""
    explanation: Explanation | None = None


class _Found(NamedTuple):
    passage: Passage
    score: float
    replaces: str = ""
    linked_from: str = ""
    duplicates: tuple[str, ...] = ()


@dataclass(frozen=True)
class Recalled(Result):
    results: list[Hit]
    semantic_leg: str = ""
    """With embeddings on: `ok`, or why these results are by keywords alone."""
    rankers: dict[str, str] = field(default_factory=dict)
    """What each ranker that has something to say reports, by its name."""
    indexing: bool = False
    """Whether the index is still being built, so that some memories were not searched."""

    def card(self) -> str:
        entries = []
        for number, hit in enumerate(self.results, 1):
            kind = "unconfirmed correction" if hit.status == "candidate" else hit.kind
            kind = _UNVERIFIED.get(kind, kind)
            heading = f"{number}. [{hit.id}] {kind}, {hit.project or 'global'}, {hit.date}"
            heading += f", replaces {hit.replaces}" if hit.replaces else ""
            heading += f", linked to {hit.linked_from}" if hit.linked_from else ""
            heading += f", and {len(hit.duplicates)} more like it" if hit.duplicates else ""
            why = hit.explanation.lines() if hit.explanation else []
            title = "" if hit.text.startswith(hit.title.rstrip("…")) else f": {hit.title}"
            entries.append("\n   ".join([heading + title, *filter(None, hit.text.splitlines()), *why]))
        trouble = [f"{name}: {status}" for name, status in self.rankers.items() if status != "ok"]
        if self.indexing:
            trouble.append(_STILL_INDEXING)
        return "\n".join([*(entries or ["Nothing matches."]), *trouble])


def recall(
    memory: Memory,
    query: str,
    limit: int = 10,
    *,
    all_projects: bool = False,
    since: str | date | None = None,
    kinds: Sequence[str] | str | None = None,
    feedback: Sequence[Mapping[str, Any]] | None = None,
    explain: bool = False,
) -> Recalled:
    """Search this project's memories and the global ones, best first. Any text is a valid query.

    `kinds` keeps to some kinds of memory, such as `decision` or `journal`. `feedback` rates earlier results
    for this query, each as `{"id": ..., "useful": true}`. `explain` adds why each result ranks where it does.
    """
    limit, earliest = arguments.positive("limit", limit), arguments.day("since date", since)
    scope = None if all_projects else [memory.project, layout.GLOBAL]
    memory.store.index.refresh(within=READERS_WAIT)
    search = Query(str(query), scope, _kinds(memory, kinds), earliest, max(limit * 2, _MIN_CANDIDATES))
    if feedback and not any(layer.rate(memory, search.text, feedback) for layer in layers_of(memory.store)):
        raise InputError("No installed plugin keeps feedback. Leave it out.")
    rankings = _rankings(memory, search._replace(superseded=True))
    fused, statuses = fuse(rankings)
    matches = _matches(memory, fused, search)
    weights = _Weights(memory, search.text, [each.passage for each in matches])
    ranked = _best_first([each._replace(score=each.score * weights.of(each.passage)) for each in matches])
    ranked = _best_first(_promoted(memory, search.text, ranked))
    ranked = _best_first([*ranked, *_linked(memory, ranked[0], search, weights)]) if ranked else []
    hits = []
    for found in _folded(ranked, limit, query_terms(search.text)):
        hit = _hit(memory, found, best_score=ranked[0].score)
        if explain:
            why = explained(found.replaces or hit.id, rankings, weights.factors(found.passage))
            hit = replace(hit, explanation=why)
        hits.append(hit)
    return Recalled(hits, statuses.get("semantic", ""), statuses, indexing=not memory.store.index.is_complete)


class _Weights:
    """What the layers multiply a match's score by."""

    def __init__(self, memory: Memory, query: str, passages: Sequence[Passage]) -> None:
        weighers = ask_layers(memory.store, lambda layer: layer.weigher(memory, query, passages))
        self._weighers = list(filter(None, weighers))

    def factors(self, passage: Passage) -> dict[str, float]:
        return {name: factor for weigh in self._weighers for name, factor in weigh(passage).items()}

    def of(self, passage: Passage) -> float:
        return math.prod(self.factors(passage).values())


def _rankings(memory: Memory, query: Query) -> list[Ranking]:
    answers = memory.store.plugins.answers("rank", memory=memory, query=query)
    rankings = [answer for answer in answers if isinstance(answer, Ranking)]
    if not any(ranking.name == "keyword" for ranking in rankings):
        rankings.append(Ranking(memory.store.index.search(query_terms(query.text), query), name="keyword"))
    return rankings


def _kinds(memory: Memory, wanted: Sequence[str] | str | None) -> list[str] | None:
    if not wanted:
        return None
    known = {
        *KINDS,
        *_FOLDER_KINDS,
        *_UNVERIFIED,
        *(kind for layer in layers_of(memory.store) for kind in layer.kinds),
        *memory.store.index.distinct("kind"),
    }
    names = arguments.texts("kind", [wanted] if isinstance(wanted, str) else wanted)
    try:
        return [name if name in known else parse_kind(name) for name in names]
    except InputError:
        raise InputError(
            f"A kind must be one of {', '.join(sorted(known))}, not {', '.join(names)}."
        ) from None


def _matches(memory: Memory, fused: Hits, search: Query) -> list[_Found]:
    """The hits that are in force, each superseded one replaced by its successor."""
    found = []
    for matched, score in fused:
        if passage := memory.store.index.current(matched, search):
            found.append(_Found(passage, score, replaces="" if passage is matched else matched.id))
    shown = set(_worth_showing(memory, [each.passage for each in found]))
    return [each for each in found if each.passage in shown]


def _worth_showing(memory: Memory, passages: list[Passage]) -> list[Passage]:
    hidden = set(
        chain.from_iterable(ask_layers(memory.store, lambda layer: set(layer.hidden(memory, passages))))
    )
    # A roll-up holds only links to what recall finds anyway.
    return [passage for passage in passages if passage.kind != "rollup" and passage not in hidden]


def _promoted(memory: Memory, query: str, ranked: list[_Found]) -> list[_Found]:
    scores = {each.passage: each.score for each in ranked}
    answers = ask_layers(memory.store, lambda layer: dict(layer.promoted(query, scores)))
    higher = {passage: score for answer in answers for passage, score in answer.items()}
    return [each._replace(score=higher.get(each.passage, each.score)) for each in ranked]


def _linked(memory: Memory, best: _Found, search: Query, weights: _Weights) -> list[_Found]:
    """The first memories that the best match is linked with."""
    if os.path.isabs(best.passage.path):  # A ranker found it outside the store.
        return []
    store, linked = memory.store, []
    share = _LINKED_WEIGHT * best.score / weights.of(best.passage)
    for path in chain.from_iterable(
        ask_layers(store, lambda layer: list(layer.linked(store, best.passage.path)))
    ):
        passage = store.index.first_passage("path", path, search)
        if passage and _worth_showing(memory, [passage]):
            linked.append(_Found(passage, share * weights.of(passage), linked_from=best.passage.id))
        if len(linked) == _MOST_LINKED:
            break
    return linked


def _best_first(found: list[_Found]) -> list[_Found]:
    """Each memory once, at its best score."""
    best: dict[tuple[str, str], _Found] = {}
    for each in sorted(found, key=lambda each: -each.score):
        best.setdefault((each.passage.id, each.passage.path), each)
    return list(best.values())


def _folded(ranked: list[_Found], limit: int, asked: Sequence[str]) -> list[_Found]:
    """The first results, each standing for later ones that say the same. No rule is folded away."""
    kept: list[_Found] = []
    for found in ranked:
        passage = found.passage
        # Copies score alike, so they stand close together.
        places = range(len(kept))[-_FOLDED_WITHIN:] if passage.kind != "correction" else ()
        same = (at for at in places if _are_copies(kept[at].passage, passage, asked))
        if (at := next(same, None)) is not None:
            kept[at] = kept[at]._replace(duplicates=(*kept[at].duplicates, passage.id))
        elif len(kept) == limit:
            break
        else:
            kept.append(found)
    return kept


def _are_copies(first: Passage, second: Passage, asked: Sequence[str]) -> bool:
    # The same words under two headings of one file are about two things.
    is_other_section = first.path == second.path and first.title != second.title
    return (
        first.project == second.project
        and not is_other_section
        and say_the_same(first.text, second.text, asked)
    )


def _hit(memory: Memory, found: _Found, *, best_score: float) -> Hit:
    path = found.passage.path
    located = found.passage._replace(path=path if os.path.isabs(path) else memory.store.storage.locate(path))
    return Hit(
        **located._asdict(),
        score=round(found.score / best_score, 4),
        replaces=found.replaces,
        linked_from=found.linked_from,
        duplicates=list(found.duplicates),
    )
