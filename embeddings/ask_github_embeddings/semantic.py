"""The semantic model: a linear classifier over the encoder's vectors, and their nearest examples."""

import numpy as np
from sklearn.preprocessing import normalize

from ask_github_embeddings.corpus import Corpus
from ask_github_embeddings.features import Floats
from ask_github_embeddings.fitting import regress
from ask_github_embeddings.targets import lesson_shares, own_words, target_shares

PENALTY = 0.03
LABEL_PENALTY = 0.1
SHARPNESS = 20.0
LINEAR_WEIGHT = 0.6
NEIGHBOUR_WEIGHT = 0.55


class SemanticModel:
    def __init__(self, corpus: Corpus, vectors: Floats) -> None:
        """`vectors` has one row for each of the corpus's texts."""
        # All requests about GitHub lie close together; what they share says nothing.
        self._centre = vectors[: len(corpus.rows)].mean(axis=0)
        every = self.centred(vectors)
        self._label_weights = [
            regress(every, lesson_shares(corpus, one), LABEL_PENALTY) for one in corpus.label_sets
        ]
        self.vectors: Floats = every[: len(corpus.rows)]
        targets = target_shares(corpus, self.vectors)
        weights = regress(self.vectors, targets, PENALTY)
        self._weights = weights[:, :-1] - weights[:, -1:]
        descriptions = own_words(corpus, self.vectors)
        self._descriptions = normalize(descriptions - descriptions.mean(axis=0))
        self._members = targets.T
        self._sizes = np.maximum(targets.sum(axis=0), 1)

    def centred(self, vectors: Floats) -> Floats:
        return np.asarray(normalize(vectors - self._centre))

    def label_logits(self, vectors: Floats) -> Floats:
        """Texts by the labels of every set, in order."""
        return self.centred(vectors) @ np.hstack(self._label_weights)

    def evidence(self, vectors: Floats) -> Floats:
        """Two tables of texts by tools: log odds against "no tool", and cosines with descriptions."""
        queries = self.centred(vectors)
        votes = (self._members @ np.exp(SHARPNESS * (self.vectors @ queries.T))).T
        nearness = np.log(votes / self._sizes + 1)
        neighbours = nearness[:, :-1] - nearness[:, -1:]
        logits = LINEAR_WEIGHT * queries @ self._weights + NEIGHBOUR_WEIGHT * neighbours
        return np.stack([logits, queries @ self._descriptions.T])
