"""Character n-grams, hashed with array arithmetic: one pass serves a request or a whole corpus."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Integers = NDArray[np.integer[Any]]

_ACCENTS = re.compile("[\u0300-\u036f\0]")
_LONGEST = 4
_FIRST_IDEOGRAPH = 0x3400
_MULTIPLIER = np.uint32(0x9E3779B1)


def _grams(texts: Sequence[str]) -> tuple[Integers, Integers]:
    """The text and the hash of every distinct n-gram, ordered by text."""
    # Decomposing Hangul lets a stem match whatever ending is fused onto it.
    joined = "".join(f" {_ACCENTS.sub('', unicodedata.normalize('NFD', text))} \0" for text in texts)
    codes = np.frombuffer(joined.encode("utf-32-le"), np.uint32)
    ends = codes == 0
    owners = ends.cumsum(dtype=np.int64) << 32
    starts = owners - (ends.astype(np.int64) << 32)
    # An ideograph is a word by itself; a letter is not.
    keys = [(owners | codes)[codes >= _FIRST_IDEOGRAPH]]
    hashes = codes
    for last in range(1, _LONGEST):
        hashes = hashes[:-1] * _MULTIPLIER + codes[last:]
        keys.append((owners[last:] | hashes)[owners[last:] == starts[:-last]])
    ordered = np.sort(np.concatenate(keys))
    distinct = np.concatenate([ordered[:1], ordered[1:][ordered[1:] != ordered[:-1]]])
    return distinct >> 32, distinct.astype(np.uint32)


@dataclass(frozen=True)
class Features:
    """The entries of a sparse matrix with a row for each text."""

    rows: Integers
    columns: Integers
    values: Floats


@dataclass(frozen=True)
class Vocabulary:
    hashes: Integers
    rarity: Floats

    @classmethod
    def of(cls, texts: Sequence[str]) -> "Vocabulary":
        hashes, counts = np.unique(_grams(texts)[1], return_counts=True)
        rarity = 1 + np.log((1 + len(texts)) / (1 + counts))
        # The last entry stands for every unknown n-gram.
        return cls(
            np.append(hashes, np.uint32(2**32 - 1)),
            np.append(rarity, 1 + np.log(1 + len(texts))).astype("f4"),
        )

    def features(self, texts: Sequence[str]) -> Features:
        """TF-IDF. Unknown n-grams count in a text's length, so unfamiliar text scores low."""
        rows, hashes = _grams(texts)
        columns = np.searchsorted(self.hashes, hashes)
        known = self.hashes[columns] == hashes
        values = self.rarity[np.where(known, columns, -1)]
        values /= np.sqrt(np.bincount(rows, values * values))[rows]
        return Features(rows[known], columns[known], values[known])


def shared_grams(text: str, candidates: Sequence[str]) -> Floats:
    """The cosine of `text` with each candidate."""
    vocabulary = Vocabulary.of(candidates)
    wanted, found = vocabulary.features([text]), vocabulary.features(candidates)
    query = np.zeros(len(vocabulary.hashes))
    query[wanted.columns] = wanted.values
    return np.bincount(found.rows, found.values * query[found.columns], len(candidates)).astype("f4")
