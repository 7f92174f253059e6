"""What a ranker returns, and how the answers of several become one list."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from agent_recall_core.index.passages import Passage

Hits = Sequence[tuple[Passage, float]]
"""Best first, with positive scores."""

_RRF_K = 60


class Ranking(NamedTuple):
    hits: Hits
    weight: float = 1.0
    name: str = ""
    """What `recall --explain` calls this ranker."""
    status: str = ""
    """How it went, or why there are no hits. A recall shows it under the ranker's name."""
    rerank: Callable[[Hits], Hits] | None = None
    """A second stage, which gets the fused hits of all rankers and returns them with new scores."""


def fuse(rankings: Sequence[Ranking]) -> Hits:
    """One list, best first. A single ranking keeps its scores, which say more than ranks do."""
    answered = [ranking for ranking in rankings if ranking.hits]
    hits = answered[0].hits if len(answered) == 1 else _by_rank(answered)
    for ranking in rankings:
        if ranking.rerank and hits:
            hits = ranking.rerank(hits)
    return hits


def _by_rank(rankings: Sequence[Ranking]) -> Hits:
    """Weighted reciprocal rank fusion."""
    fused: dict[tuple[str, str], tuple[Passage, float]] = {}
    for ranking in rankings:
        for rank, (passage, _) in enumerate(ranking.hits, 1):
            shown, score = fused.get((passage.id, passage.path), (passage, 0.0))
            fused[passage.id, passage.path] = (shown, score + ranking.weight / (_RRF_K + rank))
    return sorted(fused.values(), key=lambda hit: -hit[1])
