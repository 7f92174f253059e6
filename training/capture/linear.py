"""Fits the logistic regression over hashed features."""

import numpy as np
from scipy.sparse import csr_matrix
from sklearn.linear_model import LogisticRegression

from agent_recall_rules.capture.features import BUCKETS, buckets, feature_value
from corpus import Example

_INVERSE_PENALTY = 20


def fit(examples: list[Example], seed: int) -> tuple[np.ndarray, float]:
    """A weight for each bucket, and the intercept."""
    rows = [sorted(features) for example in examples for features in buckets(example.passages)]
    sizes = [len(row) for row in rows]
    values = np.repeat([feature_value(size) for size in sizes], sizes)
    matrix = csr_matrix((values, np.concatenate(rows), np.cumsum([0, *sizes])), (len(rows), BUCKETS))
    labels = np.array([flag for example in examples for flag in example.in_rule])
    # A rule counts once, however many passages it spans.
    shares = [1 / sum(example.in_rule) if flag else 1 for example in examples for flag in example.in_rule]
    model = LogisticRegression(C=_INVERSE_PENALTY, solver="liblinear", random_state=seed)
    scale = _one_sidedness(matrix, labels)
    model.fit(matrix.multiply(scale).tocsr(), labels, shares)
    return model.coef_[0] * scale, float(model.intercept_[0])


def _one_sidedness(matrix: csr_matrix, labels: np.ndarray) -> np.ndarray:
    """Larger for a feature that leans to one label, which is then penalised less than topic words are."""
    in_rules, elsewhere = (matrix[rows].getnnz(axis=0) + 1 for rows in (labels, ~labels))
    log_ratio = np.log(in_rules / in_rules.sum()) - np.log(elsewhere / elsewhere.sum())
    return np.sqrt(np.abs(log_ratio) + 0.2)
