"""A reranker that reads the question and a passage together: slower than vectors, and a better judge."""

import re
from collections.abc import Sequence

import numpy as np

from agent_recall_semantic.embeddings import transformer
from agent_recall_semantic.embeddings.embedder import EmbeddingError, Floats

_LARGEST_ENGLISH_VOCABULARY = 60_000
_NON_LATIN_LETTER = re.compile(r"[^\W\x00-\u024f]")


class CrossEncoder:
    def __init__(self, weights: str) -> None:
        self._weights = weights
        self._model = transformer.load(weights)

    def can_read(self, text: str) -> bool:
        """An English model takes a text in another script for irrelevant, whatever it says."""
        is_multilingual = self._model.vocabulary_size > _LARGEST_ENGLISH_VOCABULARY
        return is_multilingual or len(_NON_LATIN_LETTER.findall(text)) <= len(text) / 10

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
