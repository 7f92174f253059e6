"""From a store's settings to its embedder. Nothing slow is imported while embeddings are off."""

from agent_recall_core.api import Store
from agent_recall_semantic.embeddings import settings
from agent_recall_semantic.embeddings.embedder import Embedder, EmbeddingError

LOCAL = "local"


def configured_embedder(store: Store, *, patient: bool = False) -> Embedder | None:
    """None while embeddings are off. This and `embed` raise EmbeddingError, and never download."""
    chosen = settings.in_force(store)
    return open_embedder(chosen, patient=patient) if chosen else None


def open_embedder(chosen: settings.Settings, *, patient: bool = False) -> Embedder:
    """A `patient` one waits out a provider's rate limits, for which a recall has no time."""
    if not chosen.model:
        raise EmbeddingError(f"No model is set up. {settings.SET_UP_AGAIN}")
    if chosen.provider == LOCAL:
        from agent_recall_semantic.embeddings.local import LocalEmbedder

        return LocalEmbedder(chosen)
    from agent_recall_semantic.embeddings.remote import RemoteEmbedder

    return RemoteEmbedder(chosen, patient)
