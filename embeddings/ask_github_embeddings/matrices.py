"""SciPy's sparse matrices, which fitting needs and routing does not."""

from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np
from scipy.sparse import csr_array

from ask_github_embeddings.features import Floats, Vocabulary

Sparse: TypeAlias = "csr_array[np.floating[Any], tuple[int, int]]"
Matrix: TypeAlias = Any
"""Sparse for n-grams, dense for the encoder's vectors; the arithmetic is the same."""


def tf_idf(vocabulary: Vocabulary, texts: Sequence[str]) -> Sparse:
    found = vocabulary.features(texts)
    positions = (found.rows.astype(np.int32), found.columns.astype(np.int32))
    return csr_array((found.values, positions), shape=(len(texts), len(vocabulary.hashes)))


def dense(matrix: Matrix) -> Floats:
    return np.asarray(matrix if isinstance(matrix, np.ndarray) else matrix.toarray())


def unit_rows(matrix: Matrix) -> Matrix:
    lengths = np.sqrt((matrix * matrix).sum(axis=1))
    scaled = matrix * (1 / np.maximum(lengths, 1e-9))[:, None]
    return scaled if isinstance(scaled, np.ndarray) else csr_array(scaled)
