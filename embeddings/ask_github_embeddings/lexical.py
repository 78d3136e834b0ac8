"""The lexical model: a linear classifier over character n-grams. Scoring needs numpy alone."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ask_github_embeddings.blocks import block_of_each
from ask_github_embeddings.corpus import Corpus
from ask_github_embeddings.features import Floats, Integers, Vocabulary

PENALTY = 0.02
SMALLEST_WEIGHT = 0.05


@dataclass(frozen=True)
class LexicalModel:
    hashes: Integers
    rarity: Floats
    starts: Integers
    """Where each n-gram's entries begin in `columns` and `weights`."""
    columns: Integers
    """The tools, then their descriptions, then each block's background."""
    weights: Floats

    @classmethod
    def fit(cls, corpus: Corpus) -> "LexicalModel":
        if not corpus.tools:
            return cls(*np.zeros((5, 0), "i4"))
        # Imported here: a process that only scores never loads SciPy.
        from scipy.sparse import csr_array, hstack

        from ask_github_embeddings.matrices import tf_idf
        from ask_github_embeddings.regression import fit_blocks
        from ask_github_embeddings.targets import own_words, target_matrix

        texts = corpus.masked_rows()
        vocabulary = Vocabulary.of(texts)
        vectors = tf_idf(vocabulary, texts)
        tools, backgrounds = [], []
        for rows, coefficients in fit_blocks(vectors, target_matrix(corpus, vectors), PENALTY):
            weights = rows.T @ coefficients
            weights[np.abs(weights) < SMALLEST_WEIGHT] = 0
            # Subtracting the background's weights now would fill in every zero.
            tools.append(csr_array(weights[:, :-1]))
            backgrounds.append(csr_array(weights[:, -1:]))
        # They count only beside a tool without examples, and slow every request.
        descriptions = (
            own_words(corpus, vectors).T if corpus.untaught else (vectors.shape[1], len(corpus.tools))
        )
        joined = csr_array(hstack([*tools, csr_array(descriptions, dtype="f4"), *backgrounds]))
        return cls(
            vocabulary.hashes, vocabulary.rarity, joined.indptr, joined.indices.astype("i4"), joined.data
        )

    def evidence(self, texts: Sequence[str], tool_count: int) -> tuple[Floats, Floats]:
        """Two tables of masked texts by tools: log odds against "no tool", and cosines with descriptions."""
        found = Vocabulary(self.hashes, self.rarity).features(texts)
        first = self.starts[found.columns]
        sizes = self.starts[found.columns + 1] - first
        entries = np.arange(sizes.sum()) + (first - sizes.cumsum() + sizes).repeat(sizes)
        blocks = block_of_each(tool_count)
        width = 2 * tool_count + blocks[-1] + 1
        cells = (found.rows * width).repeat(sizes) + self.columns.take(entries)
        products = self.weights.take(entries) * found.values.repeat(sizes)
        sums = np.bincount(cells, products, len(texts) * width).astype("f8").reshape(len(texts), width)
        return sums[:, :tool_count] - sums[:, 2 * tool_count + blocks], sums[:, tool_count : 2 * tool_count]
