"""From a store's settings to its embedder. Nothing slow is imported while embeddings are off."""

from agent_recall_core.api import Store
from agent_recall_semantic.embeddings import settings
from agent_recall_semantic.embeddings.embedder import Embedder, EmbeddingError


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
