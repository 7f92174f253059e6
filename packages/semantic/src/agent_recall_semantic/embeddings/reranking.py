"""Second stages, which reorder the first of the fused hits."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import compress

import numpy as np

from agent_recall_core.api import Passage
from agent_recall_semantic.embeddings.arrays import unit
from agent_recall_semantic.embeddings.chunks import topic
from agent_recall_semantic.embeddings.cross_encoder import CrossEncoder
from agent_recall_semantic.embeddings.embedder import Floats
from agent_recall_semantic.embeddings.vector_cache import Scope, VectorCache

Hits = Sequence[tuple[Passage, float]]
Stage = Callable[[Hits], Hits]

_DEPTH = 20
# In the units of the keyword score.
_HOPFIELD_WEIGHT = 2.0
_LOGIT_WEIGHT = 0.5
_INVERSE_TEMPERATURE = 8.0
_CONTEXT_CHARACTERS = 200


def apply_stages(stages: Sequence[Stage], hits: Hits) -> Hits:
    for stage in stages:
        hits = stage(hits)
    return hits


def by_hopfield(question: Floats, vectors: VectorCache) -> Stage:
    """One step of a modern Hopfield network moves the question to the mix of the hits that it recalls."""

    def closeness(passages: list[Passage]) -> Floats:
        patterns = np.stack([vectors.vector(passage) for passage in passages])
        logits = _INVERSE_TEMPERATURE * (patterns @ question)
        return patterns @ unit(np.exp(logits - logits.max()) @ patterns)

    return partial(_rerank, closeness, _HOPFIELD_WEIGHT)


def by_cross_encoder(weights: str, question: str, scope: Scope) -> Stage:
    model = CrossEncoder(weights)
    model.check()  # Now, while a failure can still be told in the ranking's status.

    def in_context(passage: Passage) -> str:
        before = scope.before.get(passage)
        return (f"{before.text[-_CONTEXT_CHARACTERS:]}\n" if before else "") + topic(passage) + passage.text

    def relevance(passages: list[Passage]) -> Floats:
        legible = [model.can_read(question) and model.can_read(passage.text) for passage in passages]
        logits = model.logits(question, [in_context(passage) for passage in compress(passages, legible)])
        if not len(logits):
            return np.zeros(len(passages), np.float32)
        # What it cannot read keeps about its place: the third hit gets the third best mark.
        marks = np.sort(logits)[::-1].take(range(len(passages)), mode="clip")
        marks[legible] = logits
        return marks

    return partial(_rerank, relevance, _LOGIT_WEIGHT)


def _rerank(judge: Callable[[list[Passage]], Floats], weight: float, hits: Hits) -> Hits:
    """Add a judge's marks to the first hits' scores. The lowest mark adds 0, so they stay above the rest."""
    marks = judge([passage for passage, _ in hits[:_DEPTH]])
    gains = (weight * (marks - marks.min())).tolist()
    judged = [(passage, score + gain) for (passage, score), gain in zip(hits, gains, strict=False)]
    return [*sorted(judged, key=lambda hit: -hit[1]), *hits[_DEPTH:]]
