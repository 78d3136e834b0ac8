"""From a request to the chance of each label in each of the corpus's label sets."""

import numpy as np

from ask_github_embeddings.classifier import Classifier
from ask_github_embeddings.corpus import Corpus
from ask_github_embeddings.features import Floats
from ask_github_embeddings.lexical import label_logits
from ask_github_embeddings.text import MAX_CLAUSE_CHARS, clauses, mask

# Chosen on the development sets, and on examples held back from training.
LEXICAL_ALONE = 1.45
LEXICAL_BESIDE_ENCODER = 1.0
ENCODER_WEIGHT = 0.65
SURE = 0.99


class Labelling:
    """The lexical model's view of a request and its clauses. The encoder may then correct the first."""

    def __init__(self, model: Classifier, corpus: Corpus, request: str) -> None:
        self._label_sets = corpus.label_sets
        whole = mask(request)
        self._lexical = label_logits(model, corpus, list(dict.fromkeys([whole, *clauses(request)])))
        self._logits = LEXICAL_ALONE * self._lexical
        self.is_long = len(whole) > MAX_CLAUSE_CHARS
        is_sure = all(max(self.chances(one.name)[0].values()) >= SURE for one in self._label_sets)
        self.unsure_text = None if is_sure else whole
        """What to ask the encoder, if anything."""

    def correct(self, semantic: Floats) -> None:
        """`semantic` is the semantic model's logits for `unsure_text`."""
        self._logits[0] = LEXICAL_BESIDE_ENCODER * self._lexical[0] + ENCODER_WEIGHT * semantic[0]

    def chances(self, name: str) -> list[dict[str, float]]:
        """For the whole request, and then for each clause. Unfamiliar text gives every label the same."""
        position = [one.name for one in self._label_sets].index(name)
        start = sum(len(one.labels) for one in self._label_sets[:position])
        labels = self._label_sets[position].labels
        odds = np.exp(self._logits[:, start : start + len(labels)])
        rows = (odds / odds.sum(axis=1, keepdims=True)).tolist()
        return [dict(zip(labels, row, strict=True)) for row in rows]
