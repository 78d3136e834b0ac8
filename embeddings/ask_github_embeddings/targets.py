"""Which of the catalogue's tools each row teaches."""

from collections.abc import Sequence

import numpy as np
from scipy.special import softmax
from sklearn.preprocessing import normalize

from ask_github_embeddings.corpus import Corpus, LabelSet
from ask_github_embeddings.features import Floats
from ask_github_embeddings.fitting import Vectors

SHARPNESS = 12.0


def shares_of(corpus: Corpus, names: Sequence[str]) -> Floats:
    """Rows by the named tools. A row is shared equally among its tools."""
    shares = [[name in row.tools and 1 / len(row.tools) for name in names] for row in corpus.rows]
    return np.array(shares, "f4")


def lesson_shares(corpus: Corpus, label_set: LabelSet) -> Floats:
    """The corpus's texts by the set's labels."""
    positions = {text: position for position, text in enumerate(corpus.texts)}
    shares = np.zeros((len(corpus.texts), len(label_set.labels)), "f4")
    for lesson in label_set.lessons:
        shares[positions[lesson.text], label_set.labels.index(lesson.label)] = lesson.weight
    return shares


def own_words(corpus: Corpus, vectors: Vectors) -> Floats:
    """For each tool, the centroid of its name, description, methods and notes."""
    described = len(corpus.rows) - len(corpus.examples)
    return np.asarray(normalize(shares_of(corpus, corpus.names)[:described].T @ vectors[:described]))


def target_shares(corpus: Corpus, vectors: Vectors) -> Floats:
    """Rows by tools, with a last column for "no tool". A row about absent tools alone is empty."""
    shares = np.column_stack([shares_of(corpus, corpus.names), [not row.tools for row in corpus.rows]])
    descriptions = own_words(corpus, vectors)
    for name, heirs in corpus.stand_ins:
        # Each example goes mostly to the stand-in whose description is nearest.
        columns = [corpus.names.index(heir) for heir in heirs]
        parts = softmax(SHARPNESS * (vectors @ descriptions[columns].T), axis=1)
        shares[:, columns] += shares_of(corpus, [name]) * parts
    return shares
