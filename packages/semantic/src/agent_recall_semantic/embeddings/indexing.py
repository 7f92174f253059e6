"""Keeps the vector index in step with the store: what it lacks, what is left over, and catching up."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from agent_recall_core.api import Passage, Query, Store
from agent_recall_semantic.embeddings.chunks import pieces
from agent_recall_semantic.embeddings.cross_encoder import CrossEncoder
from agent_recall_semantic.embeddings.embedder import Embedder, EmbeddingError
from agent_recall_semantic.embeddings.providers import open_embedder
from agent_recall_semantic.embeddings.settings import LOCAL, SECTION, Settings
from agent_recall_semantic.embeddings.vector_file import UnusableIndexError, VectorFile, content_hash

_STEP = 512
_TRIAL = "Does the model run?"


class Backlog:
    def __init__(self, store: Store) -> None:
        self._file = VectorFile(store.root)
        # Read first: a vector that another process adds meanwhile is then never taken for a leftover.
        present = self._file.hashes()
        self.passages = _to_embed(store)
        self.hashes: list[list[bytes]] = []
        """Those of each passage's pieces."""
        self.missing: dict[bytes, str] = {}
        for passage in self.passages:
            texts = {content_hash(piece): piece for piece in pieces(passage)}
            self.hashes.append(list(texts))
            self.missing.update(item for item in texts.items() if item[0] not in present)
        # While the keyword index is still being built, it lists only some of the passages.
        self.leftovers = present.difference(*self.hashes) if store.index.is_complete else set()
        self.kept = len(present) - len(self.leftovers)

    def prune(self) -> None:
        """Remove the vectors of texts that were edited or forgotten. This needs no model."""
        if self.leftovers:
            self._file.remove(self.leftovers)

    def embed(self, embedder: Embedder, step: int) -> Iterator[int]:
        """Add missing vectors a step at a time, and yield how many remain. Each step is kept."""
        waiting = list(self.missing)
        for start in range(0, len(waiting), step):
            batch = waiting[start : start + step]
            self._file.add(embedder, batch, embedder.embed([self.missing[key] for key in batch]))
            for key in batch:
                del self.missing[key]
            yield len(self.missing)


def _to_embed(store: Store) -> list[Passage]:
    """A hosted model is not sent what must stay on this machine."""
    passages = store.index.passages(Query("", superseded=True))
    if store.config(SECTION).get("provider", LOCAL) == LOCAL:
        return passages
    stays_local = store.stays_local()
    return [passage for passage in passages if not stays_local(passage.path)]


def prune_or_delete(store: Store) -> None:
    """A damaged file can't be pruned, and would have to be built anew in any case."""
    try:
        Backlog(store).prune()
    except UnusableIndexError:
        VectorFile(store.root).delete()


@contextmanager
def pruning_on_failure(store: Store) -> Iterator[None]:
    """What was forgotten loses its vectors even while the model cannot be used."""
    try:
        yield
    except EmbeddingError:
        with suppress(EmbeddingError):
            Backlog(store).prune()
        raise


def update(store: Store, chosen: Settings, *, full: bool) -> tuple[int, int, int]:
    """How many vectors were added, kept and removed. After an interruption, the next goes on from there."""
    store.index.refresh(force=True)
    with pruning_on_failure(store):
        embedder = open_embedder(chosen, in_bulk=True)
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
