"""The vector index on disk: from a hash of a text to its vector. It holds no text.

Much of a text can be recovered from its vector, so a vector that goes is overwritten.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from hashlib import blake2b
from pathlib import Path

import numpy as np

from agent_recall_core.index.vector_table import (
    DamagedTableError,
    UnavailableTableError,
    VectorTable,
    open_vector_table,
)
from agent_recall_semantic.embeddings.arrays import unit
from agent_recall_semantic.embeddings.embedder import Embedder, EmbeddingError, Floats

REBUILD = "Run `agent-recall embeddings rebuild`."
_DAMAGED = f"The vector index is damaged. {REBUILD}"


class UnusableIndexError(EmbeddingError):
    """Only a new file helps."""


def content_hash(text: str) -> bytes:
    return blake2b(text.encode(errors="replace"), digest_size=12).digest()


class VectorFile:
    def __init__(self, root: str) -> None:
        self.path = Path(root, ".index", "vectors.sqlite3")

    def stamp(self) -> tuple[int, ...]:
        """Changes with each write, by any process."""
        try:
            status = self.path.stat()
        except OSError:
            return ()
        return status.st_ino, status.st_size, status.st_mtime_ns

    def create(self, embedder: Embedder) -> None:
        """Start an empty index for this model, in the place of any other."""
        self.delete()
        self.path.parent.mkdir(0o700, parents=True, exist_ok=True)
        self.path.touch(0o600)
        with self._open() as table:
            table.create(embedder.version, embedder.dimensions)

    def delete(self) -> None:
        for suffix in ("", "-journal"):
            Path(f"{self.path}{suffix}").unlink(missing_ok=True)

    def hashes(self) -> set[bytes]:
        with self._open() as table:
            return table.hashes()

    def check(self, embedder: Embedder) -> None:
        with self._open(embedder) as table:
            if not table.all_have_length(embedder.dimensions):
                raise UnusableIndexError(_DAMAGED)

    def read(self, embedder: Embedder) -> tuple[list[bytes], Floats]:
        """The hashes, and a row for each."""
        with self._open(embedder) as table:
            found = table.read()
        try:
            levels = np.frombuffer(b"".join(found.values()), np.int8)
            return list(found), unit(levels.reshape(len(found), embedder.dimensions))
        except (TypeError, ValueError):
            raise UnusableIndexError(_DAMAGED) from None

    def add(self, embedder: Embedder, hashes: Sequence[bytes], vectors: Floats) -> None:
        # A byte for each dimension takes a quarter of the space, and moves a cosine by about 0.001.
        levels = np.rint(127 * vectors / np.maximum(np.abs(vectors).max(axis=1, keepdims=True), 1e-12))
        rows = zip(hashes, map(bytes, levels.astype(np.int8)), strict=True)
        with self._open(embedder) as table:
            table.add(rows)

    def remove(self, hashes: Iterable[bytes]) -> None:
        with self._open() as table:
            table.remove(hashes)

    @contextmanager
    def _open(self, embedder: Embedder | None = None) -> Iterator[VectorTable]:
        """One transaction. Given an embedder, the file must hold that model's vectors."""
        if not self.path.exists():
            raise UnusableIndexError(f"The vector index is missing. {REBUILD}")
        try:
            with open_vector_table(self.path) as table:
                if embedder and not table.is_of(embedder.version, embedder.dimensions):
                    raise UnusableIndexError(f"The vector index is of another model. {REBUILD}")
                yield table
        except DamagedTableError as error:
            raise UnusableIndexError(_DAMAGED) from error
        except UnavailableTableError as error:
            raise EmbeddingError(f"The vector index {self.path} cannot be used: {error}.") from error
