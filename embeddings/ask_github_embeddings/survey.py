"""The index as an operator looks at it: a map of the tools, and which of them get confused."""

from dataclasses import dataclass, replace

import numpy as np

from ask_github_embeddings.corpus import Corpus
from ask_github_embeddings.features import Floats, Vocabulary
from ask_github_embeddings.lexical import LexicalModel
from ask_github_embeddings.matrices import Matrix, dense, tf_idf
from ask_github_embeddings.targets import centroids, rows_by_tool
from ask_github_embeddings.text import mask

FOLDS = 4


@dataclass(frozen=True)
class MapPoint:
    tool: str
    x: float
    y: float
    """Both from 0 to 1."""


@dataclass(frozen=True)
class Confusion:
    tool: str
    mistaken_for: str
    requests: tuple[str, ...]


def tool_map(corpus: Corpus, row_vectors: Floats | None) -> list[MapPoint]:
    """Similar tools lie close: the first two principal components of their rows' centroids."""
    vectors: Matrix = row_vectors
    if vectors is None:
        texts = corpus.masked_rows()
        vectors = tf_idf(Vocabulary.of(texts), texts)
    rows = rows_by_tool(corpus)
    profiles = centroids(vectors, [rows[name] for name in corpus.names])
    likeness = dense(profiles @ profiles.T)
    likeness = likeness - likeness.mean(axis=0)
    _, axes = np.linalg.eigh(likeness - likeness.mean(axis=1, keepdims=True))
    # Ranks keep the order along each axis and spread the crowds, so that labels can be read.
    spread = (axes[:, [-1, -min(2, len(axes))]].argsort(axis=0).argsort(axis=0) + 0.5) / len(axes)
    return [MapPoint(name, x, y) for name, (x, y) in zip(corpus.names, spread.tolist(), strict=True)]


def confusions(corpus: Corpus) -> list[Confusion]:
    """Examples that the lexical model gives to another tool when it has not seen them."""
    names = corpus.names
    wrong: dict[tuple[str, str], list[str]] = {}
    for fold in range(FOLDS):
        kept = tuple(example for number, example in enumerate(corpus.examples) if number % FOLDS != fold)
        held = [row for row in corpus.examples[fold::FOLDS] if len(row.tools) == 1 and row.tools[0] in names]
        model = LexicalModel.fit(replace(corpus, examples=kept))
        logits, _ = model.evidence([mask(row.text) for row in held], len(names))
        for row, best in zip(held, logits.argmax(axis=1), strict=True):
            if names[best] != row.tools[0]:
                wrong.setdefault((row.tools[0], names[best]), []).append(row.text)
    found = (Confusion(tool, other, tuple(requests)) for (tool, other), requests in wrong.items())
    return sorted(found, key=lambda confusion: -len(confusion.requests))
