"""Embeddings from an ONNX model on this machine."""

import os
from collections.abc import Sequence
from hashlib import blake2b

from agent_recall_semantic.embeddings import transformer
from agent_recall_semantic.embeddings.arrays import unit
from agent_recall_semantic.embeddings.embedder import EmbeddingError, Floats
from agent_recall_semantic.embeddings.settings import SET_UP_AGAIN, Settings

_SAMPLES, _SAMPLE_BYTES = 8, 1024
# The E5 models are trained with these, but their folders do not say so.
_E5_PROMPTS = {"query": "query: ", "document": "passage: "}


class LocalEmbedder:
    """Loads its model at the first `embed`."""

    def __init__(self, settings: Settings) -> None:
        self.name = os.path.basename(settings.model)
        self.dimensions = settings.dimensions
        self.version = f"{self.name} {_fingerprint(settings.weights)}"
        self._weights = settings.weights

    def embed(self, texts: Sequence[str], *, query: bool = False) -> Floats:
        model = transformer.load(self._weights)
        prompts = model.prompts or (_E5_PROMPTS if "e5" in self.name.split("-") else {})
        prompt = prompts.get("query" if query else "document", "")

        def pool(output: Floats) -> object:
            if output.ndim == 1:  # The model has pooled its tokens itself.
                return output
            return output[0].copy() if model.pooling.get("pooling_mode_cls_token") else output.mean(axis=0)

        vectors = model.run([prompt + text for text in texts], pool)
        return unit(vectors) if vectors else unit([]).reshape(0, self.dimensions)


def _fingerprint(weights: str) -> str:
    """Samples tell two models apart, and hashing all of one would take longer than a query."""
    try:
        size, digest = os.path.getsize(weights), blake2b(digest_size=8)
        with open(weights, "rb") as file:
            for sample in range(_SAMPLES):
                file.seek(size * sample // _SAMPLES)
                digest.update(file.read(_SAMPLE_BYTES))
    except OSError as error:
        raise EmbeddingError(
            f"The model {weights} cannot be read: {error.strerror}. {SET_UP_AGAIN}"
        ) from None
    return digest.hexdigest()
