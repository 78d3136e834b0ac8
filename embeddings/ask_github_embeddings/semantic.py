"""The semantic model: a linear classifier over the encoder's vectors, and their nearest examples."""

import numpy as np
from sklearn.preprocessing import normalize

from ask_github_embeddings.corpus import Corpus
from ask_github_embeddings.features import Floats
from ask_github_embeddings.fitting import regress
from ask_github_embeddings.targets import own_words, target_shares

PENALTY = 0.03
SHARPNESS = 20.0
LINEAR_WEIGHT = 0.6
NEIGHBOUR_WEIGHT = 0.55


class SemanticModel:
    def __init__(self, corpus: Corpus, vectors: Floats) -> None:
        """`vectors` has one row for each of the corpus's rows."""
        # All requests about GitHub lie close together; what they share says nothing.
        self._centre = vectors.mean(axis=0)
        self.vectors: Floats = self.centred(vectors)
        targets = target_shares(corpus, self.vectors)
        weights = regress(self.vectors, targets, PENALTY)
        self._weights = weights[:, :-1] - weights[:, -1:]
        descriptions = own_words(corpus, self.vectors)
        self._descriptions = normalize(descriptions - descriptions.mean(axis=0))
        self._members = targets.T
        self._sizes = np.maximum(targets.sum(axis=0), 1)

    def centred(self, vectors: Floats) -> Floats:
        return np.asarray(normalize(vectors - self._centre))

    def evidence(self, vectors: Floats) -> Floats:
        """Two tables of texts by tools: log odds against "no tool", and cosines with descriptions."""
        queries = self.centred(vectors)
        votes = (self._members @ np.exp(SHARPNESS * (self.vectors @ queries.T))).T
        nearness = np.log(votes / self._sizes + 1)
        neighbours = nearness[:, :-1] - nearness[:, -1:]
        logits = LINEAR_WEIGHT * queries @ self._weights + NEIGHBOUR_WEIGHT * neighbours
        return np.stack([logits, queries @ self._descriptions.T])
