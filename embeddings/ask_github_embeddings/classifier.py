"""A linear classifier of texts, whatever its labels mean. Scoring needs numpy alone; see `fitting`."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, repeat

import numpy as np
from numpy.typing import NDArray

from ask_github_embeddings.features import Floats, grams


@dataclass(frozen=True)
class Classifier:
    vocabulary: dict[str, int]
    """The position of each n-gram, in order."""
    rarity: Floats
    """Of each n-gram, and last of an unknown one."""
    starts: NDArray[np.int32]
    """Where each n-gram's entries begin in `labels` and `weights`. An unknown one has none."""
    labels: NDArray[np.int32]
    weights: Floats
    label_count: int

    def logits(self, texts: Sequence[str]) -> Floats:
        """Texts by labels. Unknown n-grams count in a text's length, so unfamiliar text scores low."""
        unknown = repeat(len(self.vocabulary))
        found = [sorted(map(self.vocabulary.get, grams(text), unknown)) for text in texts]
        rows = np.arange(len(texts)).repeat([len(each) for each in found])
        positions = np.fromiter(chain(*found), int)
        values = self.rarity[positions]
        values /= np.sqrt(np.bincount(rows, values * values))[rows]
        first = self.starts[positions]
        sizes = self.starts[positions + 1] - first
        entries = np.arange(sizes.sum()) + (first - sizes.cumsum() + sizes).repeat(sizes)
        cells = (rows * self.label_count).repeat(sizes) + self.labels.take(entries)
        products = self.weights.take(entries) * values.repeat(sizes)
        sums = np.bincount(cells, products, len(texts) * self.label_count)
        return sums.astype("f8").reshape(len(texts), self.label_count)
