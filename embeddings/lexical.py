"""Scores from character n-grams."""

from collections import Counter, defaultdict
from math import log, sqrt

from embeddings.corpus import Corpus
from embeddings.text import mask


def grams(text: str) -> set[str]:
    padded = f" {mask(text)} "
    return {padded[start : start + size] for size in (2, 3, 4) for start in range(len(padded) - size + 1)}


class LexicalModel:
    def __init__(self, corpus: Corpus) -> None:
        self._counts: dict[str, Counter[str]] = defaultdict(Counter)
        self._sizes: Counter[str] = Counter()
        for row in corpus.rows:
            self._sizes.update(row.tools)
            for gram in grams(row.text):
                self._counts[gram].update(row.tools)

    def score(self, text: str) -> dict[str, float]:
        scores: dict[str, float] = defaultdict(float)
        for gram in grams(text) & self._counts.keys():
            tools = self._counts[gram]
            for tool, count in tools.items():
                scores[tool] += log(len(self._sizes) / len(tools)) * sqrt(count / self._sizes[tool])
        return scores
