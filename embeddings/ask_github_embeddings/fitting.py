"""Fits classifiers with scikit-learn. Only a child process imports this: it takes a second and 100 MB."""

import warnings
from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np
from scipy.sparse import csr_array, issparse, vstack
from sklearn.exceptions import ConvergenceWarning
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression

from ask_github_embeddings.classifier import Classifier
from ask_github_embeddings.features import Floats, grams

Vectors: TypeAlias = Any
"""A row for each text: sparse for n-grams, dense from the encoder."""

STEPS = 15
NGRAM_PENALTY = 0.025
SMALLEST_WEIGHT = 0.05


class TrainingTexts:
    """For example, `texts.classifier(texts.weights(shares))`."""

    def __init__(self, texts: Sequence[str]) -> None:
        self._tf_idf = TfidfVectorizer(analyzer=grams, dtype=np.float32)
        self.vectors: Vectors = self._tf_idf.fit_transform(texts)

    def weights(self, shares: Floats) -> Floats:
        """N-grams by labels. Most are near zero, and are dropped to keep the classifier small."""
        weights = regress(self.vectors, shares, NGRAM_PENALTY)
        weights[np.abs(weights) < SMALLEST_WEIGHT] = 0
        return weights

    def classifier(self, weights: Floats) -> Classifier:
        kept = csr_array(weights, dtype="f4")
        unknown_rarity = 1 + np.log(1 + self.vectors.shape[0])
        return Classifier(
            {gram: position for position, gram in enumerate(self._tf_idf.get_feature_names_out())},
            np.append(self._tf_idf.idf_, unknown_rarity).astype("f4"),
            np.append(kept.indptr, kept.nnz).astype("i4"),
            kept.indices.astype("i4"),
            kept.data,
            weights.shape[1],
        )


def regress(vectors: Vectors, shares: Floats, penalty: float) -> Floats:
    """Softmax regression. `shares` is texts by labels, and the result is features by labels."""
    label_count = shares.shape[1]
    rows, labels = shares.nonzero()
    # A blank row for each label teaches nothing, and keeps a place for a label without texts.
    blank: Vectors = np.zeros((label_count, vectors.shape[1]), "f4")
    # For n-grams, Newton's method takes three times as long and far more memory.
    stack, solver = (vstack, "saga") if issparse(vectors) else (np.vstack, "newton-cg")
    model = LogisticRegression(
        C=1 / penalty, fit_intercept=False, solver=solver, max_iter=STEPS, tol=1e-6, random_state=0
    )
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):  # it stops early by design
        model.fit(
            stack([vectors[rows], blank]),
            np.append(labels, range(label_count)),
            np.append(shares[rows, labels], np.ones(label_count)),
        )
    # Of two labels, scikit-learn gives only the second's lead over the first.
    return np.asarray((model.coef_ * [[-0.5], [0.5]] if label_count == 2 else model.coef_).T)
