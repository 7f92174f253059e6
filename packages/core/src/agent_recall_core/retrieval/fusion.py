"""What a ranker returns, and how the answers of several become one list."""

from collections.abc import Iterable, Sequence

from agent_recall_core.types.search import Hits, Passage, Ranking

_RRF_K = 60


def fuse(rankings: Sequence[Ranking]) -> tuple[Hits, dict[str, str]]:
    """One list, best first, and each ranker's status. A single ranking keeps its scores: ranks say less."""
    statuses = {ranking.name: ranking.status for ranking in rankings if ranking.status}
    answered = [ranking for ranking in rankings if ranking.hits]
    if len(answered) > 1:
        answered = [ranking for ranking in _by_score(rankings) if ranking.hits]
    hits = answered[0].hits if len(answered) == 1 else _by_rank(answered)
    for ranking in rankings:
        if ranking.rerank and hits:
            try:
                hits = ranking.rerank(hits)
            except Exception as error:  # A plugin's failure must not cost the results.
                statuses[ranking.name or "ranker"] = f"Not reranked. {type(error).__name__}: {error}"
    return hits, statuses


def _by_score(rankings: Sequence[Ranking]) -> list[Ranking]:
    """Fold each ranking into the one that it adds to. If there is no such one, it stands alone."""
    names = {ranking.name for ranking in rankings if ranking.name and not ranking.adds_to}
    additions = [ranking for ranking in rankings if ranking.adds_to in names]
    return [
        _with_added(ranking, [each for each in additions if each.hits and each.adds_to == ranking.name])
        for ranking in rankings
        if ranking.adds_to not in names
    ]


def _with_added(base: Ranking, additions: Sequence[Ranking]) -> Ranking:
    if not additions:
        return base
    added = []
    for each in additions:
        weight = each.weight / 2 if each.is_rough and len(additions) > 1 else each.weight
        added += [(passage, score * weight) for passage, score in each.hits]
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
