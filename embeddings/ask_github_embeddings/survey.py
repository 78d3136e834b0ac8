"""A map of the tools, and which labels get confused. Both need scikit-learn, so a child runs them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from zlib import crc32

import numpy as np

from ask_github_embeddings.corpus import Corpus, Example
from ask_github_embeddings.features import Floats, grams
from ask_github_embeddings.text import mask

RIDGE = 0.5
CLEAR_LEAD = 0.15
MOST_COMPARED = 6000  # in one script; the work grows with the cube of this
# Examples in different scripts share next to no n-grams, so each script is compared by itself.
_SCRIPTS = (re.compile("[가-힣]"), re.compile("[\u3040-\u9fff]"))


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


def confusions(examples: Sequence[Example]) -> list[Confusion]:
    """The examples that the others, by their words, give another label. Most confused first.

    Nothing here is random or cut into folds, so an edit moves only the examples that resemble it.
    """
    labels = sorted({label for example in examples for label in example.tools})
    scripts: dict[int, list[Example]] = {}
    for example in sorted(examples, key=lambda one: crc32(one.text.encode())):
        script = next((at for at, letters in enumerate(_SCRIPTS) if letters.search(example.text)), -1)
        scripts.setdefault(script, []).append(example)
    wrong: dict[tuple[str, str], list[str]] = {}
    for alike in scripts.values() if labels else ():
        for example, votes in zip(alike, _votes_of_the_others(alike[:MOST_COMPARED], labels), strict=False):
            meant, best = example.tools, labels[votes.argmax()]
            if len(meant) == 1 and votes.max() > votes[labels.index(meant[0])] + CLEAR_LEAD:
                wrong.setdefault((meant[0], best), []).append(example.text)
    found = (Confusion(*pair, tuple(sorted(requests))) for pair, requests in sorted(wrong.items()))
    return sorted(found, key=lambda confusion: -len(confusion.requests))


def _votes_of_the_others(examples: Sequence[Example], labels: Sequence[str]) -> Floats:
    """Examples by labels: ridge regression with each example left out, which one inverse gives exactly."""
    from scipy.linalg import inv
    from sklearn.feature_extraction.text import CountVectorizer
    from sklearn.preprocessing import normalize

    counts = CountVectorizer(analyzer=grams, dtype=np.float32).fit_transform(
        mask(one.text) for one in examples
    )
    # Unlike TF-IDF, an n-gram's weight does not depend on how many examples there are.
    rarity = 1 / np.log(2 + np.asarray(counts.sum(axis=0)))
    vectors = normalize(counts.multiply(rarity).tocsr())
    inverse = inv(
        (vectors @ vectors.T).toarray() + RIDGE * np.eye(len(examples), dtype="f4"), overwrite_a=True
    )
    shares = np.array(
        [[label in one.tools and 1 / len(one.tools) for label in labels] for one in examples], "f4"
    )
    return np.asarray(shares - inverse @ shares / inverse.diagonal()[:, None])
