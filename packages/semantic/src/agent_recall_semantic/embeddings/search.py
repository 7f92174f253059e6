"""Ranks passages by how close their meaning is to a question's.

A similarity is a cosine, rescaled so that 0 is what the model gives to unrelated sentences. The closest
memories each score their lead over the first one left out, and that is added to the keyword score. So a
strong keyword match holds its place, and a weak one yields.
"""

import math
from functools import partial

import numpy as np

from agent_recall_core.api import Passage, Query, Ranking, Store
from agent_recall_semantic.embeddings import reranking, vector_cache
from agent_recall_semantic.embeddings.embedder import EmbeddingError, Floats
from agent_recall_semantic.embeddings.indexing import pruning_on_failure
from agent_recall_semantic.embeddings.providers import embed_query, open_embedder, question_of
from agent_recall_semantic.embeddings.settings import LEAST_SIMILARITY, Settings
from agent_recall_semantic.embeddings.vector_file import REBUILD

# A lead of 1 in similarity is worth this many words that no other passage has.
_WORTH_IN_RARE_WORDS = 3.5
_CONTEXT_SHARE = 0.3
_FULL_ENTRY_BYTES, _BREVITY_POWER = 200, 0.2


def search(store: Store, settings: Settings, query: Query) -> Ranking:
    question = question_of(query)
    if not any(map(str.isalnum, question)):
        return Ranking([], status="ok")
    with pruning_on_failure(store):
        vector = embed_query(settings, query)
    vectors = vector_cache.current(store, open_embedder(settings))
    scope = vectors.scope(store, query)
    if scope.missing:  # They would lose to every passage that has one.
        raise EmbeddingError(f"{scope.missing:,} passages have no vector yet. {REBUILD}")
    similarities = settings.similarity(vectors.cosines(scope, vector))
    hits = _best(scope.passages, _in_context(similarities, scope), query.limit)
    stages = [reranking.by_hopfield(vector, vectors)] if settings.hopfield else []
    status = "ok"
    if settings.reranker:
        try:
            stages.append(reranking.by_cross_encoder(settings.reranker_weights, question, scope))
        except EmbeddingError as error:
            status = f"Not reranked. {error}"
    weight = _WORTH_IN_RARE_WORDS * math.log(1 + len(scope.passages) / 1.5)  # BM25's score for such a word.
    return Ranking(
        hits, weight, status=status, rerank=partial(reranking.apply_stages, stages), adds_to="keyword"
    )


def _in_context(similarities: Floats, scope: vector_cache.Scope) -> Floats:
    """In a log, an entry's subject is often in the one before it, and a brief one is near every question."""
    blended = similarities + _CONTEXT_SHARE * (np.roll(similarities, 1) - similarities)
    substance = np.minimum(scope.sizes / _FULL_ENTRY_BYTES, 1) ** _BREVITY_POWER
    return np.where(scope.follows, blended * substance, similarities).astype(np.float32)


def _best(passages: list[Passage], similarities: Floats, limit: int) -> list[tuple[Passage, float]]:
    """The closest passage of the closest memories, each scored by its lead over the first one left out."""
    close = np.flatnonzero(similarities > LEAST_SIMILARITY)
    best: dict[tuple[str, str], tuple[Passage, float]] = {}
    floor = LEAST_SIMILARITY
    for place in close[np.argsort(-similarities[close], kind="stable")]:
        passage, similarity = passages[place], float(similarities[place])
        if len(best) == limit:
            floor = similarity
            break
        best.setdefault((passage.id, passage.path), (passage, similarity))
    return [(passage, max(similarity - floor, 1e-6)) for passage, similarity in best.values()]
