"""`recall`: one ranked list over every layer."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from agent_recall_core import arguments
from agent_recall_core.index.passages import Passage, Query, Ranking
from agent_recall_core.memory import Memory
from agent_recall_core.results import Result
from agent_recall_core.store import layout

_RRF_K = 60
_MIN_CANDIDATES = 50
# Days until a memory's freshness falls to 1/e. Other kinds do not fade.
_STRENGTH = {"journal": 2, "note": 2, "check": 2, "bug_fix": 180}
# Freshness only reorders near ties: unbounded, it buries every good old answer.
_FRESHNESS_SHARE = 0.1
_CANDIDATE_RULE_WEIGHT = 0.5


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
    """For a correction: `active` or `candidate`."""


@dataclass(frozen=True)
class Recalled(Result):
    results: list[Hit]

    def card(self) -> str:
        entries = []
        for number, hit in enumerate(self.results, 1):
            kind = "unconfirmed correction" if hit.status == "candidate" else hit.kind
            heading = f"{number}. [{hit.id}] {kind}, {hit.project or 'global'}, {hit.date}"
            title = "" if hit.text.startswith(hit.title.rstrip("…")) else f": {hit.title}"
            entries.append("\n   ".join([heading + title, *filter(None, hit.text.splitlines())]))
        return "\n".join(entries) or "Nothing matches."


def recall(
    memory: Memory,
    query: str,
    limit: int = 10,
    *,
    all_projects: bool = False,
    since: str | date | None = None,
) -> Recalled:
    """Search this project's memories and the global ones, best first. Any text is a valid query."""
    limit, earliest = arguments.positive("limit", limit), arguments.day("since date", since)
    scope = None if all_projects else [memory.project, layout.GLOBAL]
    memory.store.index.refresh()
    search = Query(str(query), scope, since=earliest, limit=max(limit * 2, _MIN_CANDIDATES))
    answers = memory.store.plugins.answers("rank", memory=memory, query=search)
    fused = _fuse([answer for answer in answers if isinstance(answer, Ranking) and answer.hits])
    scored = sorted(
        ((score * _weight(passage), passage) for passage, score in fused), key=lambda hit: -hit[0]
    )
    return Recalled([_hit(memory, passage, score / scored[0][0]) for score, passage in scored[:limit]])


def _fuse(rankings: Sequence[Ranking]) -> Sequence[tuple[Passage, float]]:
    """Weighted reciprocal rank fusion. A single ranking keeps its scores, which say more than ranks do."""
    if len(rankings) == 1:
        return rankings[0].hits
    fused: dict[tuple[str, str], tuple[Passage, float]] = {}
    for ranking in rankings:
        for rank, (passage, _) in enumerate(ranking.hits, 1):
            shown, score = fused.get((passage.id, passage.path), (passage, 0.0))
            fused[passage.id, passage.path] = (shown, score + ranking.weight / (_RRF_K + rank))
    return list(fused.values())


def _weight(passage: Passage) -> float:
    if passage.status == "candidate":
        return _CANDIDATE_RULE_WEIGHT
    try:
        age = max((date.today() - date.fromisoformat(passage.date)).days, 0)  # noqa: DTZ011 - dates are local.
    except ValueError:
        age = 0
    return 1 - _FRESHNESS_SHARE * (1 - math.exp(-age / _STRENGTH.get(passage.kind, math.inf)))


def _hit(memory: Memory, passage: Passage, score: float) -> Hit:
    located = passage._replace(path=memory.store.storage.locate(passage.path))
    return Hit(**located._asdict(), score=round(score, 4))
