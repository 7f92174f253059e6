"""A store's vectors in memory, kept until a passage or the vector index changes."""

import threading
import time
from dataclasses import dataclass
from functools import cached_property
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from agent_recall_core.api import Passage, Query, Store
from agent_recall_semantic.embeddings.arrays import unit
from agent_recall_semantic.embeddings.chunks import size
from agent_recall_semantic.embeddings.embedder import Embedder, Floats
from agent_recall_semantic.embeddings.indexing import Backlog
from agent_recall_semantic.embeddings.vector_file import VectorFile

_CATCH_UP_SECONDS, _CATCH_UP_STEP = 2.0, 16
_SCOPES_KEPT = 8


@dataclass(frozen=True)
class Scope:
    """The passages that a query may return, in the order of their files."""

    passages: list[Passage]
    rows: NDArray[np.intp]
    """In the matrix: those of the first passage's pieces, then the second's."""
    starts: NDArray[np.intp]
    """Where in `rows` each passage begins."""
    follows: NDArray[np.bool_]
    """Whether a passage is in the same file as the one before it."""
    sizes: NDArray[np.intp]
    """Of each passage's text, in bytes."""
    missing: int
    """How many more are in scope, but have no vector yet."""

    @cached_property
    def before(self) -> dict[Passage, Passage]:
        """For each passage that has one, the passage before it in its file."""
        return {self.passages[place]: self.passages[place - 1] for place in np.flatnonzero(self.follows)}


class VectorCache:
    def __init__(self, store: Store, embedder: Embedder) -> None:
        file = VectorFile(store.root)
        generation = store.index.generation()
        backlog = Backlog(store)
        backlog.prune()
        deadline = time.monotonic() + _CATCH_UP_SECONDS
        for _ in backlog.embed(embedder, _CATCH_UP_STEP):
            if time.monotonic() > deadline:
                break
        self.stamp = None if backlog.missing else (generation, file.stamp(), embedder.version)
        hashes, self.matrix = file.read(embedder)
        row_of = {key: row for row, key in enumerate(hashes)}
        self._rows = {
            passage: [row_of[key] for key in keys]
            for passage, keys in zip(backlog.passages, backlog.hashes, strict=True)
            if all(key in row_of for key in keys)
        }
        self._waiting = {passage for passage in backlog.passages if passage not in self._rows}
        self._scopes: dict[str, Scope] = {}

    def scope(self, store: Store, query: Query) -> Scope:
        key = repr((query._replace(text="", limit=0), time.strftime("%Y%j")))  # Candidates expire by day.
        if (scope := self._scopes.get(key)) is None:
            if len(self._scopes) == _SCOPES_KEPT:
                self._scopes.clear()
            scope = self._scopes[key] = self._scope_of(store.index.passages(query))
        return scope

    def cosines(self, scope: Scope, vector: Floats) -> Floats:
        """Of each passage, by its closest piece."""
        # Not `@`: BLAS would start threads, which cost more than they save.
        cosines = np.einsum("ij,j", self.matrix, vector)
        best: Floats = np.maximum.reduceat(cosines[scope.rows], scope.starts)
        return best

    def vector(self, passage: Passage) -> Floats:
        """Of the whole passage. One that this store does not hold is close to nothing."""
        return unit(self.matrix[self._rows.get(passage, [])].sum(axis=0))

    def _scope_of(self, wanted: list[Passage]) -> Scope:
        passages = [passage for passage in wanted if passage in self._rows]
        rows = [self._rows[passage] for passage in passages]
        paths = [passage.path for passage in passages]
        return Scope(
            passages=passages,
            rows=np.array([row for each in rows for row in each], np.intp),
            starts=np.cumsum([0, *map(len, rows)])[:-1],
            follows=np.array([this == last for this, last in zip(paths, ["", *paths], strict=False)], bool),
            sizes=np.array([size(passage.text) for passage in passages], np.intp),
            missing=len(self._waiting.intersection(wanted)) if self._waiting else 0,
        )


_caches: WeakKeyDictionary[Store, VectorCache] = WeakKeyDictionary()
_loading = threading.Lock()


def current(store: Store, embedder: Embedder) -> VectorCache:
    """With the vectors of recent writes, as far as two seconds allow."""
    with _loading:
        stamp = (store.index.generation(), VectorFile(store.root).stamp(), embedder.version)
        if store not in _caches or _caches[store].stamp != stamp:
            _caches.pop(store, None)  # Two at once would double the memory.
            _caches[store] = VectorCache(store, embedder)
        return _caches[store]
