"""What turns texts into vectors, whichever provider does it."""

from __future__ import annotations

from typing import TYPE_CHECKING, Protocol, TypeAlias

from agent_recall_core.api import AgentRecallError

if TYPE_CHECKING:
    from collections.abc import Sequence

    import numpy as np
    from numpy.typing import NDArray

Floats: TypeAlias = "NDArray[np.float32]"


class EmbeddingError(AgentRecallError):
    """A model, a provider or the vector index cannot be used."""


class Embedder(Protocol):
    name: str
    """The same on every machine that uses this model."""
    dimensions: int
    version: str
    """Changes when the vectors would: with the weights, or with the server."""

    def embed(self, texts: Sequence[str], *, query: bool = False) -> Floats:
        """A row of length 1 for each text. Some models treat a question unlike a passage."""
