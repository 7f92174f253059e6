"""The update rule of a modern Hopfield network, whose stored patterns are the candidates' vectors."""

import numpy as np

from agent_recall_semantic.embeddings.arrays import unit
from agent_recall_semantic.embeddings.embedder import Floats

_INVERSE_TEMPERATURE = 8.0


def settle(question: Floats, patterns: Floats) -> Floats:
    """Move the question to the mix of the patterns that it recalls. One step is the usual number."""
    logits = _INVERSE_TEMPERATURE * (patterns @ question)
    return unit(np.exp(logits - logits.max()) @ patterns)
