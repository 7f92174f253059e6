"""Arithmetic on vectors."""

from typing import Any

import numpy as np

from agent_recall_semantic.embeddings.embedder import Floats


def unit(vectors: Any) -> Floats:
    """Scale each row to length 1, so that a dot product is a cosine."""
    rows = np.array(vectors, dtype=np.float32)
    rows /= np.maximum(np.sqrt(np.einsum("...i,...i", rows, rows)), 1e-12)[..., None]
    return rows
