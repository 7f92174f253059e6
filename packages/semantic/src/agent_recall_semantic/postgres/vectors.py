"""The vectors, while embeddings are on. They follow the text, so a failing model holds back no memory."""

from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple

from psycopg.types.json import Jsonb

from agent_recall_core.api import Passage, Query, Store
from agent_recall_semantic.embeddings import settings
from agent_recall_semantic.embeddings.chunks import pieces
from agent_recall_semantic.embeddings.embedder import Embedder, EmbeddingError, Floats
from agent_recall_semantic.embeddings.providers import configured_embedder, embed_query, open_embedder
from agent_recall_semantic.embeddings.vector_file import VectorFile, content_hash
from agent_recall_semantic.postgres.connection import Server
from agent_recall_semantic.postgres.outgoing import Progress

_BATCH = 64
_LACKING = """
    SELECT number FROM passages p
    WHERE machine = %s AND NOT EXISTS (SELECT FROM vectors WHERE passage = p.number AND model = %s)
"""
_PASSAGES = """
    SELECT number, id, kind, project, title, text, path, date, status FROM passages WHERE number = ANY(%s)
"""
# The join leaves out a passage that was forgotten while it was being embedded.
_ADD = """
    INSERT INTO vectors SELECT number, %s, embedding::vector
    FROM jsonb_to_recordset(%s) AS new (number bigint, embedding text) JOIN passages USING (number)
"""


class QueryVector(NamedTuple):
    model: str
    vector: str
    """As pgvector reads it."""
    settings: settings.Settings


def fill(store: Store, server: Server, machine: str, progress: Progress) -> int:
    """Embed this machine's passages that have no vector from its model, and count them."""
    embedder = configured_embedder(store, in_bulk=True)
    if not embedder:
        return 0
    with server.reading() as cursor:
        lacking = [number for (number,) in cursor.execute(_LACKING, [machine, _model(embedder)])]
    local = _local_vectors(store, embedder) if len(lacking) > _BATCH else {}
    for start in range(0, len(lacking), _BATCH):
        batch = lacking[start : start + _BATCH]
        with server.reading() as cursor:
            passages = {number: Passage(*columns) for number, *columns in cursor.execute(_PASSAGES, [batch])}
        rows = _embed(embedder, passages, local)
        with server.writing() as cursor:
            cursor.execute("DELETE FROM vectors WHERE passage = ANY(%s)", [batch])
            cursor.execute(_ADD, [_model(embedder), Jsonb(rows)])
        progress("vectors", start + len(batch), len(lacking))
    return len(lacking)


def of_query(store: Store, query: Query) -> QueryVector | None:
    """None while embeddings are off or broken, which `semantic_leg` reports."""
    with suppress(EmbeddingError):
        if chosen := settings.in_force(store):
            return QueryVector(_model(open_embedder(chosen)), _literal(embed_query(chosen, query)), chosen)
    return None


def _model(embedder: Embedder) -> str:
    return f"{embedder.name} {embedder.dimensions}"


def _local_vectors(store: Store, embedder: Embedder) -> dict[bytes, Floats]:
    """A backfill need not compute, or pay for, what the local index has."""
    try:
        return dict(zip(*VectorFile(store.root).read(embedder), strict=True))
    except EmbeddingError:
        return {}


def _embed(
    embedder: Embedder, passages: Mapping[int, Passage], local: Mapping[bytes, Floats]
) -> list[dict[str, object]]:
    texts = [(number, piece) for number, passage in passages.items() for piece in pieces(passage)]
    known = {text: local[key] for _, text in texts if (key := content_hash(text)) in local}
    if new := list({text for _, text in texts} - known.keys()):
        known.update(zip(new, embedder.embed(new), strict=True))
    return [{"number": number, "embedding": _literal(known[text])} for number, text in texts]


def _literal(vector: Floats) -> str:
    return f"[{','.join(f'{number:.6g}' for number in vector.tolist())}]"
