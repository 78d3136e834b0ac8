"""Which of the catalogue's tools each row teaches."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array

from ask_github_embeddings.corpus import Corpus
from ask_github_embeddings.matrices import Matrix, Sparse, dense, unit_rows

SHARPNESS = 12.0


def rows_by_tool(corpus: Corpus) -> dict[str, list[int]]:
    rows = defaultdict(list)
    for number, row in enumerate(corpus.rows):
        for tool in row.tools:
            rows[tool].append(number)
    return rows


def centroids(vectors: Matrix, groups: Sequence[Sequence[int]]) -> Matrix:
    owners = np.repeat(np.arange(len(groups)), [len(group) for group in groups])
    members = np.concatenate(groups)
    shape = (len(groups), vectors.shape[0])
    return unit_rows(csr_array((np.ones(len(members), "f4"), (owners, members)), shape=shape) @ vectors)


def own_words(corpus: Corpus, vectors: Matrix) -> Matrix:
    """For each tool, the centroid of its name, description, methods and notes."""
    described = len(corpus.rows) - len(corpus.examples)
    rows = rows_by_tool(corpus)
    return centroids(vectors, [[row for row in rows[name] if row < described] for name in corpus.names])


def target_matrix(corpus: Corpus, vectors: Matrix) -> Sparse:
    """Rows by tools, with a last column for "no tool". A row about absent tools alone is empty."""
    columns = {name: column for column, name in enumerate(corpus.names)}
    rows = rows_by_tool(corpus)
    shares = np.array([1 / max(len(row.tools), 1) for row in corpus.rows])
    entries = [(number, len(columns), 1.0) for number, row in enumerate(corpus.rows) if not row.tools]
    for name, column in columns.items():
        entries += [(number, column, shares[number]) for number in rows[name]]
    descriptions = own_words(corpus, vectors)
    for name, heirs in corpus.stand_ins:
        # Each example goes mostly to the stand-in whose description is nearest.
        profiles = descriptions[[columns[heir] for heir in heirs]]
        likeness = np.exp(SHARPNESS * dense(vectors[rows[name]] @ profiles.T))
        for number, parts in zip(rows[name], likeness / likeness.sum(axis=1, keepdims=True), strict=True):
            entries += [
                (number, columns[heir], shares[number] * part)
                for heir, part in zip(heirs, parts, strict=True)
            ]
    numbers, places, values = zip(*entries, strict=True)
    return csr_array((np.array(values, "f4"), (numbers, places)), shape=(len(shares), len(columns) + 1))
