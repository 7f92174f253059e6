"""Second stages, which reorder the first of the fused hits."""

from collections.abc import Callable, Sequence
from functools import reduce

import numpy as np

from agent_recall_core.api import Passage
from agent_recall_semantic.embeddings import hopfield
from agent_recall_semantic.embeddings.catalog import Catalog, Scope
from agent_recall_semantic.embeddings.cross_encoder import CrossEncoder
from agent_recall_semantic.embeddings.embedder import Floats
from agent_recall_semantic.embeddings.pieces import topic

Hits = Sequence[tuple[Passage, float]]
Stage = Callable[[Hits], Hits]

_DEPTH = 20
_HOPFIELD_WEIGHT = 1.0
_LOGIT_WEIGHT = 0.2


def in_turn(stages: Sequence[Stage]) -> Stage:
    return lambda fused: reduce(lambda hits, stage: stage(hits), stages, fused)


def by_hopfield(question: Floats, catalog: Catalog) -> Stage:
    def closeness(passages: list[Passage]) -> Floats:
        patterns = np.stack([catalog.vector(passage) for passage in passages])
        return _HOPFIELD_WEIGHT * patterns @ hopfield.settle(question, patterns)

    return _stage(closeness)


def by_cross_encoder(weights: str, question: str, scope: Scope) -> Stage:
    model = CrossEncoder(weights)
    model.check()  # Now, while a failure can still be told in the ranking's status.

    def relevance(passages: list[Passage]) -> Floats:
        return _LOGIT_WEIGHT * model.logits(question, [topic(each) + each.text for each in passages])

    return _stage(relevance)


def _stage(judge: Callable[[list[Passage]], Floats]) -> Stage:
    """Add a judge's marks to the first hits' scores. The lowest mark adds 0, so they stay above the rest."""

    def rerank(hits: Hits) -> Hits:
        marks = judge([passage for passage, _ in hits[:_DEPTH]])
        gains = ((marks - marks.min()) * hits[0][1]).tolist()
        judged = [(passage, score + gain) for (passage, score), gain in zip(hits, gains, strict=False)]
        return [*sorted(judged, key=lambda hit: -hit[1]), *hits[_DEPTH:]]

    return rerank
