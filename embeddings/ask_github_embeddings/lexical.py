"""The lexical model: one classifier, whose labels are the tools, "no tool", each tool's description, and
then those of the label sets."""

from collections.abc import Sequence

import numpy as np

from ask_github_embeddings.classifier import Classifier
from ask_github_embeddings.corpus import Corpus
from ask_github_embeddings.features import Floats

FEW_EXAMPLES = 20


def fit_lexical(corpus: Corpus) -> Classifier:
    # Imported here: a process that only scores never loads scikit-learn.
    from ask_github_embeddings.fitting import TrainingTexts
    from ask_github_embeddings.targets import lesson_shares, own_words, target_shares

    texts = TrainingTexts(corpus.masked_texts())
    shares = target_shares(corpus, texts.vectors[: len(corpus.rows)])
    # Tools weigh the same, however many examples each has beyond a few.
    sizes = np.maximum(shares[:, :-1].sum(axis=0), FEW_EXAMPLES)
    shares[:, :-1] *= sizes.mean() / sizes
    weights = texts.weights(shares)
    # They count only beside a tool without examples, and slow every request.
    descriptions = own_words(corpus, texts.vectors).T * bool(corpus.untaught)
    others = [texts.weights(lesson_shares(corpus, label_set)) for label_set in corpus.label_sets]
    return texts.classifier(np.hstack([weights, descriptions, *others]))


def evidence(model: Classifier, corpus: Corpus, texts: Sequence[str]) -> tuple[Floats, Floats]:
    """Two tables of masked texts by tools: log odds against "no tool", and cosines with descriptions."""
    logits, no_tool = model.logits(texts), len(corpus.tools)
    return logits[:, :no_tool] - logits[:, [no_tool]], logits[:, no_tool + 1 : 2 * no_tool + 1]


def label_logits(model: Classifier, corpus: Corpus, texts: Sequence[str]) -> Floats:
    """Masked texts by the labels of every set, in order."""
    return model.logits(texts)[:, 2 * len(corpus.tools) + 1 :]
