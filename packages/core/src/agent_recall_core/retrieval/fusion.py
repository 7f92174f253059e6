"""What a ranker returns, and how the answers of several become one list."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from agent_recall_core.index.rows import Passage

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
    adds_to: str = ""
    """The name of a ranking whose units these scores have, times `weight`. They are then added to its own,
    which keeps what ranks lose: whether a hit is far ahead, or only the best of a poor lot."""


def fuse(rankings: Sequence[Ranking]) -> tuple[Hits, dict[str, str]]:
    """One list, best first, and each ranker's status. A single ranking keeps its scores: ranks say less."""
    statuses = {ranking.name: ranking.status for ranking in rankings if ranking.status}
    answered = _by_score([ranking for ranking in rankings if ranking.hits])
    hits = answered[0].hits if len(answered) == 1 else _by_rank(answered)
    for ranking in rankings:
        if ranking.rerank and hits:
            try:
                hits = ranking.rerank(hits)
            except Exception as error:  # A plugin's failure must not cost the results.
                statuses[ranking.name or "ranker"] = f"Not reranked. {type(error).__name__}: {error}"
    return hits, statuses


def _by_score(rankings: Sequence[Ranking]) -> list[Ranking]:
    """Fold each ranking into the one that it adds to. If that has no hits, it stands alone."""
    names = {ranking.name for ranking in rankings if ranking.name and not ranking.adds_to}
    additions = [ranking for ranking in rankings if ranking.adds_to in names]
    return [
        _with_added(ranking, [each for each in additions if each.adds_to == ranking.name])
        for ranking in rankings
        if ranking.adds_to not in names
    ]


def _with_added(base: Ranking, additions: Sequence[Ranking]) -> Ranking:
    if not additions:
        return base
    added = ((passage, score * each.weight) for each in additions for passage, score in each.hits)
    # The largest share first, so that a memory is shown by the passage that did most for it.
    return base._replace(hits=_totals(sorted([*base.hits, *added], key=lambda share: -share[1])))


def _by_rank(rankings: Sequence[Ranking]) -> Hits:
    """Weighted reciprocal rank fusion."""
    return _totals(
        (passage, ranking.weight / (_RRF_K + rank))
        for ranking in rankings
        for rank, (passage, _) in enumerate(ranking.hits, 1)
    )


def _totals(shares: Iterable[tuple[Passage, float]]) -> Hits:
    """Each memory once, with its first passage and the sum of its shares."""
    fused: dict[tuple[str, str], tuple[Passage, float]] = {}
    for passage, share in shares:
        shown, score = fused.get((passage.id, passage.path), (passage, 0.0))
        fused[passage.id, passage.path] = (shown, score + share)
    return sorted(fused.values(), key=lambda hit: -hit[1])
