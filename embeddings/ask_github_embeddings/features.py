"""A text as character n-grams, among which whole words count."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from itertools import chain
from math import log, sqrt
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]

_ACCENTS = re.compile("[\u0300-\u036f\0]")
_IDEOGRAPH = re.compile("[\u3400-\U0010ffff]")


def grams(text: str) -> set[str]:
    # Decomposing Hangul lets a stem match whatever ending is fused onto it.
    text = f" {_ACCENTS.sub('', unicodedata.normalize('NFD', text))} "
    found = {text[start : start + size] for size in (2, 3, 4) for start in range(len(text) - size + 1)}
    # An ideograph is a word by itself; a letter is not.
    return found.union(_IDEOGRAPH.findall(text), (f" {word} " for word in text.split()))


def shared_grams(text: str, candidates: Sequence[str]) -> Floats:
    """The cosine of `text` with each candidate. An n-gram that many of them have counts for less."""
    wanted, offered = grams(text), [grams(candidate) for candidate in candidates]
    holders = Counter(chain(wanted, *offered))
    weights = {gram: (1 + log((1 + len(offered)) / count)) ** 2 for gram, count in holders.items()}

    def weight(found: set[str]) -> float:
        return sum(map(weights.__getitem__, found))

    length = sqrt(weight(wanted))
    return np.array([weight(wanted & each) / length / sqrt(weight(each)) for each in offered])
