"""A reranker that reads the question and a passage together: slower than vectors, and a better judge."""

from collections.abc import Sequence

import numpy as np

from agent_recall_semantic.embeddings import transformer
from agent_recall_semantic.embeddings.embedder import EmbeddingError, Floats


class CrossEncoder:
    def __init__(self, weights: str) -> None:
        self._weights = weights
        self._model = transformer.load(weights)

    def check(self) -> None:
        self.logits("Does it run?", ["It does."])

    def logits(self, question: str, texts: Sequence[str]) -> Floats:
        """The log odds that each text answers the question."""
        return np.array(self._model.run([(question, text) for text in texts], self._logit), np.float32)

    def _logit(self, output: Floats) -> float:
        if output.size != 1:
            raise EmbeddingError(
                f"{self._weights} is no cross-encoder: it does not give one score to a pair."
            )
        return float(output.item())
