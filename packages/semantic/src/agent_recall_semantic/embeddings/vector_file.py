"""The vector index on disk: from a hash of a text to its vector. It holds no text."""

import os
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from hashlib import blake2b
from pathlib import Path

import numpy as np

from agent_recall_semantic.embeddings.arrays import unit
from agent_recall_semantic.embeddings.embedder import Embedder, EmbeddingError, Floats

REBUILD = "Run `agent-recall embeddings rebuild`."

_SCHEMA = """
CREATE TABLE IF NOT EXISTS model (version TEXT PRIMARY KEY, dimensions INTEGER);
CREATE TABLE IF NOT EXISTS vectors (hash BLOB PRIMARY KEY, vector BLOB NOT NULL);
"""
_SECONDS_FOR_OTHER_WRITERS = 5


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
        with self._open() as db:
            db.executescript(_SCHEMA)
            db.execute("REPLACE INTO model VALUES (?, ?)", (embedder.version, embedder.dimensions))

    def delete(self) -> None:
        for suffix in ("", "-journal"):
            with suppress(FileNotFoundError):
                os.unlink(f"{self.path}{suffix}")

    def hashes(self) -> set[bytes]:
        with self._open() as db:
            return {key for (key,) in db.execute("SELECT hash FROM vectors")}

    def check(self, embedder: Embedder) -> None:
        with self._open(embedder) as db:
            odd = "SELECT 1 FROM vectors WHERE typeof(vector) != 'blob' OR length(vector) != ?"
            if db.execute(odd, (embedder.dimensions,)).fetchone():
                raise UnusableIndexError(f"The vector index is damaged. {REBUILD}")

    def read(self, embedder: Embedder) -> tuple[list[bytes], Floats]:
        """The hashes, and a row for each."""
        with self._open(embedder) as db:
            found = dict(db.execute("SELECT hash, vector FROM vectors"))
        try:
            levels = np.frombuffer(b"".join(found.values()), np.int8)
            return list(found), unit(levels.reshape(len(found), embedder.dimensions))
        except (TypeError, ValueError):
            raise UnusableIndexError(f"The vector index is damaged. {REBUILD}") from None

    def add(self, embedder: Embedder, hashes: Sequence[bytes], vectors: Floats) -> None:
        # A byte for each dimension takes a quarter of the space, and moves a cosine by about 0.001.
        levels = np.rint(127 * vectors / np.maximum(np.abs(vectors).max(axis=1, keepdims=True), 1e-12))
        rows = zip(hashes, map(bytes, levels.astype(np.int8)), strict=True)
        with self._open(embedder) as db:
            db.executemany("REPLACE INTO vectors VALUES (?, ?)", rows)

    def remove(self, hashes: Iterable[bytes]) -> None:
        with self._open() as db:
            db.executemany("DELETE FROM vectors WHERE hash = ?", ((key,) for key in hashes))

    @contextmanager
    def _open(self, embedder: Embedder | None = None) -> Iterator[sqlite3.Connection]:
        """One transaction. Given an embedder, the file must hold that model's vectors."""
        if not self.path.exists():
            raise UnusableIndexError(f"The vector index is missing. {REBUILD}")
        address = f"{self.path.as_uri()}?mode=rw"
        try:
            with closing(sqlite3.connect(address, timeout=_SECONDS_FOR_OTHER_WRITERS, uri=True)) as db, db:
                # Much of a text can be recovered from its vector, so a removed one is overwritten.
                db.execute("PRAGMA secure_delete = ON")
                models = db.execute("SELECT * FROM model").fetchall() if embedder else []
                if embedder and models != [(embedder.version, embedder.dimensions)]:
                    raise UnusableIndexError(f"The vector index is of another model. {REBUILD}")
                yield db
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorname.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB", "SQLITE_ERROR")):
                raise UnusableIndexError(f"The vector index is damaged. {REBUILD}") from error
            raise EmbeddingError(f"The vector index {self.path} cannot be used: {error}.") from error
