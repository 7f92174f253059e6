"""From a store's settings to its embedder. Nothing slow is imported while embeddings are off."""

from agent_recall_core.api import Query, Store, redact
from agent_recall_semantic.embeddings import settings
from agent_recall_semantic.embeddings.embedder import Embedder, EmbeddingError, Floats

_MOST_QUERY_CHARACTERS = 2000
_last_embedded: tuple[Query, settings.Settings, Floats] | None = None


def configured_embedder(store: Store, *, in_bulk: bool = False) -> Embedder | None:
    """None while embeddings are off. This and `embed` raise EmbeddingError, and never download."""
    chosen = settings.in_force(store)
    return open_embedder(chosen, in_bulk=in_bulk) if chosen else None


def open_embedder(chosen: settings.Settings, *, in_bulk: bool = False) -> Embedder:
    """With `in_bulk` it waits out a provider's rate limits, for which a recall has no time."""
    if not chosen.model:
        raise EmbeddingError(f"No model is set up. {settings.SET_UP_AGAIN}")
    if chosen.provider == settings.LOCAL:
        from agent_recall_semantic.embeddings.local import LocalEmbedder

        return LocalEmbedder(chosen)
    from agent_recall_semantic.embeddings.remote import RemoteEmbedder

    return RemoteEmbedder(chosen, in_bulk=in_bulk)


def question_of(query: Query) -> str:
    """What a model reads of a query. It is free of secrets, since its vector may go to the mirror."""
    return redact(query.text)[:_MOST_QUERY_CHARACTERS].encode(errors="replace").decode().strip()


def embed_query(chosen: settings.Settings, query: Query) -> Floats:
    """Both rankers are given one recall's query, and a provider is to be asked for its vector only once."""
    global _last_embedded
    last = _last_embedded
    if last is None or last[0] is not query or last[1] != chosen:
        [vector] = open_embedder(chosen).embed([question_of(query)], query=True)
        last = _last_embedded = (query, chosen, vector)
    return last[2]
