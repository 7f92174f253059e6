"""The vectors, while embeddings are on. They follow the text, so a failing model holds back no memory."""

from typing import NamedTuple

from psycopg.types.json import Jsonb

from agent_recall_core.api import Store
from agent_recall_semantic.embeddings import settings
from agent_recall_semantic.embeddings.embedder import EmbeddingError
from agent_recall_semantic.embeddings.providers import open_embedder
from agent_recall_semantic.postgres.outgoing import Progress
from agent_recall_semantic.postgres.server import Server

_BATCH = 64
_LACKING = """
    SELECT number FROM passages p
    WHERE machine = %s AND NOT EXISTS (SELECT FROM vectors WHERE passage = p.number AND model = %s)
"""
# The join leaves out a passage that was forgotten while it was being embedded.
_ADD = """
    INSERT INTO vectors SELECT number, %s, value::vector
    FROM jsonb_each_text(%s) JOIN passages ON number = key::bigint
    ON CONFLICT (passage) DO UPDATE SET model = excluded.model, embedding = excluded.embedding
"""


class Meaning(NamedTuple):
    """A query's vector."""

    model: str
    vector: str
    noise: float
    """The cosine that this model gives to texts that have nothing in common."""


def fill(store: Store, server: Server, machine: str, progress: Progress) -> int:
    """Embed this machine's passages that have no vector from its model, and count them."""
    chosen = settings.in_force(store)
    if not chosen:
        return 0
    embedder = open_embedder(chosen, patient=True)
    model = f"{embedder.name} {embedder.dimensions}"
    with server.reading() as cursor:
        lacking = [number for (number,) in cursor.execute(_LACKING, [machine, model])]
    for start in range(0, len(lacking), _BATCH):
        batch = lacking[start : start + _BATCH]
        with server.reading() as cursor:
            cursor.execute("SELECT number, title, text FROM passages WHERE number = ANY(%s)", [batch])
            texts = {number: _whole(title, text) for number, title, text in cursor}
        embedded = embedder.embed(list(texts.values())).tolist() if texts else []
        with server.writing() as cursor:
            cursor.execute(_ADD, [model, Jsonb(dict(zip(texts, map(_literal, embedded), strict=True)))])
        progress("vectors", start + len(batch), len(lacking))
    return len(lacking)


def meaning_of(store: Store, query: str) -> Meaning | None:
    """None while embeddings are off or broken, which `semantic_leg` reports."""
    try:
        if chosen := settings.in_force(store):
            embedder = open_embedder(chosen)
            [vector] = embedder.embed([query], query=True).tolist()
            return Meaning(f"{embedder.name} {embedder.dimensions}", _literal(vector), chosen.noise)
    except EmbeddingError:
        pass
    return None


def _whole(title: str, text: str) -> str:
    return text if text.startswith(title.rstrip("…")) else f"{title}\n{text}"


def _literal(vector: list[float]) -> str:
    return f"[{','.join(f'{number:.6g}' for number in vector)}]"
