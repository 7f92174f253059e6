"""Brings the whole vector index up to date, or says how far it is from that."""

import sys

from agent_recall_core.api import Store
from agent_recall_semantic.embeddings.backlog import Backlog, pruning_on_failure
from agent_recall_semantic.embeddings.cross_encoder import CrossEncoder
from agent_recall_semantic.embeddings.embedder import EmbeddingError
from agent_recall_semantic.embeddings.providers import LOCAL, open_embedder
from agent_recall_semantic.embeddings.settings import Settings
from agent_recall_semantic.embeddings.vector_file import UnusableIndexError, VectorFile

_STEP = 512
_TRIAL = "Does the model run?"


def update(store: Store, chosen: Settings, full: bool) -> tuple[int, int, int]:
    """How many vectors were added, kept and removed. After an interruption, the next goes on from there."""
    store.index.refresh(force=True)
    with pruning_on_failure(store):
        embedder = open_embedder(chosen, patient=True)
        embedder.embed([_TRIAL])  # The old vectors stay unless the model works.
    file = VectorFile(store.root)
    try:
        file.check(embedder)
    except UnusableIndexError:
        full = True
    if full:
        file.create(embedder)
    backlog = Backlog(store)
    backlog.prune()
    total = len(backlog.missing)
    for remaining in backlog.embed(embedder, _STEP):
        if total > _STEP:
            end = "\r" if remaining and sys.stderr.isatty() else "\n"
            print(f"Embedded {total - remaining:,} of {total:,}", end=end, file=sys.stderr, flush=True)
    return total, backlog.kept, len(backlog.leftovers)


def inspect(store: Store, chosen: Settings) -> tuple[int, int, str]:
    """How many vectors there are and how many are missing, and the first problem. No provider is called."""
    try:
        embedder = open_embedder(chosen)
        if chosen.provider == LOCAL:
            embedder.embed([_TRIAL])
        if chosen.reranker:
            CrossEncoder(chosen.reranker_weights).check()
        VectorFile(store.root).check(embedder)
        store.index.refresh(force=True)
        backlog = Backlog(store)
    except EmbeddingError as error:
        return 0, 0, str(error)
    return backlog.kept, len(backlog.missing), ""
