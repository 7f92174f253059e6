"""`recall`: one ranked list over every layer."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import Any

from agent_recall_core import arguments
from agent_recall_core.errors import InputError
from agent_recall_core.kinds import KINDS, parse_kind
from agent_recall_core.layer import layers_of
from agent_recall_core.memory import READERS_WAIT, Memory
from agent_recall_core.results import Result
from agent_recall_core.retrieval import ranking
from agent_recall_core.retrieval.explanation import Explanation, explained
from agent_recall_core.retrieval.fusion import fuse
from agent_recall_core.store import layout
from agent_recall_core.types.search import Query

_FOLDER_KINDS = ("journal", "skill", "digest")
_STILL_INDEXING = (
    "Some memories were not searched, since the index is still being built. Each recall builds more of it, "
    "and `agent-recall doctor` builds the rest at once."
)
_MIN_CANDIDATES = 50
_UNVERIFIED = {"exchange": "said in a session (unverified)", "repair": "seen in a session (unverified)"}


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
    rankings = ranking.ask_rankers(memory, search._replace(superseded=True))
    fused, statuses = fuse(rankings)
    matches = ranking.ranked(memory, fused, search, limit)
    hits = []
    for match in matches:
        path = match.passage.path
        location = path if os.path.isabs(path) else memory.store.storage.locate(path)
        hit = Hit(
            **match.passage._replace(path=location)._asdict(),
            score=round(match.score / (matches[0].score or 1), 4),
            replaces=match.replaces,
            linked_from=match.linked_from,
            duplicates=list(match.duplicates),
            explanation=explained(memory.store, match, rankings) if explain else None,
        )
        hits.append(hit)
    return Recalled(hits, statuses.get("semantic", ""), statuses, indexing=not memory.store.index.is_complete)


def _kinds(memory: Memory, wanted: Sequence[str] | str | None) -> list[str] | None:
    if not wanted:
        return None
    added = (kind for layer in layers_of(memory.store) for kind in layer.kinds)
    known = {*KINDS, *_FOLDER_KINDS, *_UNVERIFIED, *added, *memory.store.index.kinds()}
    names = arguments.texts("kind", [wanted] if isinstance(wanted, str) else wanted)
    try:
        return [name if name in known else parse_kind(name) for name in names]
    except InputError:
        choices = ", ".join(sorted(known))
        raise InputError(f"A kind must be one of {choices}, not {', '.join(names)}.") from None
