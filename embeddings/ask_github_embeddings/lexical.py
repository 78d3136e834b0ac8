"""The lexical model: a classifier whose labels are the tools, "no tool", and each tool's description."""

from collections.abc import Sequence

import numpy as np

from ask_github_embeddings.classifier import Classifier
from ask_github_embeddings.corpus import Corpus
from ask_github_embeddings.features import Floats

FEW_EXAMPLES = 20


def fit_lexical(corpus: Corpus) -> Classifier:
    # Imported here: a process that only scores never loads scikit-learn.
    from ask_github_embeddings.fitting import TrainingTexts
    from ask_github_embeddings.targets import own_words, target_shares

    texts = TrainingTexts(corpus.masked_rows())
    shares = target_shares(corpus, texts.vectors)
    # Tools weigh the same, however many examples each has beyond a few.
    sizes = np.maximum(shares[:, :-1].sum(axis=0), FEW_EXAMPLES)
    shares[:, :-1] *= sizes.mean() / sizes
    weights = texts.weights(shares)
    # They count only beside a tool without examples, and slow every request.
    descriptions = own_words(corpus, texts.vectors).T * bool(corpus.untaught)
    return texts.classifier(np.hstack([weights, descriptions]))


def evidence(model: Classifier, texts: Sequence[str]) -> tuple[Floats, Floats]:
    """Two tables of masked texts by tools: log odds against "no tool", and cosines with descriptions."""
    logits, no_tool = model.logits(texts), model.label_count // 2
    return logits[:, :no_tool] - logits[:, [no_tool]], logits[:, no_tool + 1 :]
