"""A map of the tools, and which of them get confused. Both need scikit-learn, so a child runs them."""

from dataclasses import dataclass, replace

from ask_github_embeddings.corpus import Corpus
from ask_github_embeddings.features import Floats
from ask_github_embeddings.lexical import evidence, fit_lexical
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
    from sklearn.decomposition import KernelPCA
    from sklearn.preprocessing import normalize

    from ask_github_embeddings.fitting import TrainingTexts
    from ask_github_embeddings.targets import shares_of

    vectors = TrainingTexts(corpus.masked_rows()).vectors if row_vectors is None else row_vectors
    centroids = normalize(shares_of(corpus, corpus.names).T @ vectors)
    axes = KernelPCA(2, eigen_solver="dense").fit_transform(centroids)
    # Ranks keep the order along each axis and spread the crowds, so that labels can be read.
    spread = (axes[:, [0, -1]].argsort(axis=0).argsort(axis=0) + 0.5) / len(axes)
    return [MapPoint(name, x, y) for name, (x, y) in zip(corpus.names, spread.tolist(), strict=True)]


def confusions(corpus: Corpus) -> list[Confusion]:
    """Examples that the lexical model gives to another tool when it has not seen them."""
    names = corpus.names
    wrong: dict[tuple[str, str], list[str]] = {}
    for fold in range(FOLDS):
        kept = tuple(example for number, example in enumerate(corpus.examples) if number % FOLDS != fold)
        held = [row for row in corpus.examples[fold::FOLDS] if len(row.tools) == 1 and row.tools[0] in names]
        model = fit_lexical(replace(corpus, examples=kept))
        logits, _ = evidence(model, corpus, [mask(row.text) for row in held])
        for row, best in zip(held, logits.argmax(axis=1), strict=True):
            if names[best] != row.tools[0]:
                wrong.setdefault((row.tools[0], names[best]), []).append(row.text)
    found = (Confusion(tool, other, tuple(requests)) for (tool, other), requests in wrong.items())
    return sorted(found, key=lambda confusion: -len(confusion.requests))
