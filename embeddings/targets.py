"""Which of the catalogue's tools each row teaches.

Examples name today's tools. Where a catalogue lacks one of them, the tools that have no examples and
resemble it inherit its examples: `get_pull_request_diff` learns from those of `pull_request_read`.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence

import numpy as np
from scipy.sparse import csr_array

from embeddings.corpus import Corpus, words_of
from embeddings.features import Vocabulary
from embeddings.matrices import Matrix, Sparse, dense, tf_idf, unit_rows
from embeddings.text import mask

MIN_KINSHIP = 0.25
NEAR_BEST = 0.8
SHARPNESS = 12.0
UNTAUGHT_WEIGHT = 4.0


def rows_by_tool(corpus: Corpus) -> dict[str, list[int]]:
    rows = defaultdict(list)
    for number, row in enumerate(corpus.rows):
        for tool in row.tools:
            rows[tool].append(number)
    return rows


def untaught(corpus: Corpus) -> list[str]:
    taught = {tool for example in corpus.examples for tool in example.tools}
    return [name for name in corpus.names if name not in taught]


def centroids(vectors: Matrix, groups: Sequence[Sequence[int]]) -> Matrix:
    owners = np.repeat(np.arange(len(groups)), [len(group) for group in groups])
    members = np.concatenate(groups)
    shape = (len(groups), vectors.shape[0])
    return unit_rows(csr_array((np.ones(len(members), "f4"), (owners, members)), shape=shape) @ vectors)


def find_heirs(corpus: Corpus) -> dict[str, list[str]]:
    """For each tool that examples name and the catalogue lacks, the tools that stand in for it."""
    rows = rows_by_tool(corpus)
    absent, new = sorted(rows.keys() - set(corpus.names)), untaught(corpus)
    if not absent or not new:
        return {}
    texts = corpus.masked_rows()
    vocabulary = Vocabulary.of(texts)
    vectors = tf_idf(vocabulary, texts)
    profiles = (centroids(vectors, [rows[name] for name in names]) for names in (absent, new))
    by_text = dense(next(profiles) @ next(profiles).T)
    titles = (tf_idf(vocabulary, [mask(words_of(name)) for name in names]) for names in (absent, new))
    kinship = by_text + dense(next(titles) @ next(titles).T) / 2
    best = np.minimum(kinship.max(axis=0)[None, :], kinship.max(axis=1)[:, None])
    related = (kinship >= MIN_KINSHIP) & (kinship >= NEAR_BEST * best)
    return {
        name: [new[column] for column in np.flatnonzero(row)]
        for name, row in zip(absent, related, strict=True)
        if row.any()
    }


def target_matrix(corpus: Corpus, heirs: Mapping[str, Sequence[str]], vectors: Matrix) -> Sparse:
    """Rows by tools, with a last column for "no tool". A row about absent tools alone is empty."""
    columns = {name: column for column, name in enumerate(corpus.names)}
    rows = rows_by_tool(corpus)
    shares = np.array([1 / max(len(row.tools), 1) for row in corpus.rows])
    weights = dict.fromkeys(untaught(corpus), UNTAUGHT_WEIGHT)
    entries = [(number, len(columns), 1.0) for number, row in enumerate(corpus.rows) if not row.tools]
    for name, column in columns.items():
        entries += [(number, column, shares[number] * weights.get(name, 1)) for number in rows[name]]
    for name, inheritors in heirs.items():
        profiles = centroids(vectors, [rows[heir] for heir in inheritors])
        likeness = np.exp(SHARPNESS * dense(vectors[rows[name]] @ profiles.T))
        for number, parts in zip(rows[name], likeness / likeness.sum(axis=1, keepdims=True), strict=True):
            entries += [
                (number, columns[heir], shares[number] * part)
                for heir, part in zip(inheritors, parts, strict=True)
            ]
    numbers, places, values = zip(*entries, strict=True)
    return csr_array((np.array(values, "f4"), (numbers, places)), shape=(len(shares), len(columns) + 1))
