"""From a request to a score for each tool, and from scores to picks."""

from collections.abc import Mapping, Sequence

import numpy as np

from embeddings.features import Floats, softmax
from embeddings.lexical import LexicalModel
from embeddings.text import MAX_CLAUSE_CHARS, clauses, mask

# Fitted by log loss on examples held back from training and on the development set.
LEXICAL_ALONE = 1.7
LEXICAL_BESIDE_ENCODER = 0.45

SURE = 0.9
CLAUSE_WEIGHT = 0.5
CONTEXT_WEIGHT = 0.5
MAX_ENCODED = 3
OFF_TOPIC = 0.5

MIN_SCORE = 0.002
FEWEST_ALLOWED, MOST_ALLOWED = 6, 14


class Reading:
    """The lexical model's view of a request, which the encoder may then correct."""

    def __init__(self, model: LexicalModel, tool_count: int, request: str, context: str = "") -> None:
        whole = mask(request)
        parts = dict.fromkeys([whole, *clauses(request)], CLAUSE_WEIGHT) | {whole: 1.0}
        self._own_parts = len(parts)
        if earlier := mask(context[:MAX_CLAUSE_CHARS]):
            parts = parts | {earlier: CONTEXT_WEIGHT, f"{earlier} {whole}": CONTEXT_WEIGHT} | parts
        self._texts = list(parts)
        self._weights = np.array(list(parts.values()))[:, None]
        # The last column is "no tool".
        self._lexical = np.zeros((len(parts), tool_count + 1))
        self._lexical[:, :-1] = model.logits(self._texts, tool_count)
        self._chances = softmax(LEXICAL_ALONE * self._lexical)
        certainty = self._chances.max(axis=1)
        sure = certainty[0] >= SURE and len(whole) <= MAX_CLAUSE_CHARS
        self._unsure = [] if sure or not whole else np.flatnonzero(certainty < SURE)[:MAX_ENCODED].tolist()

    @property
    def unsure_texts(self) -> list[str]:
        """What is worth the encoder's time; often nothing."""
        return [self._texts[part] for part in self._unsure]

    def correct(self, semantic: Floats) -> None:
        """`semantic` holds the semantic model's logits for `unsure_texts`."""
        logits = LEXICAL_BESIDE_ENCODER * self._lexical[self._unsure]
        logits[:, :-1] += semantic
        self._chances[self._unsure] = softmax(logits)

    def scores(self) -> Floats:
        """For each tool, roughly the chance that some part of the request needs it."""
        return np.asarray(-np.expm1(np.log1p(-0.999 * self._weights * self._chances[:, :-1]).sum(axis=0)))

    def picks(self, candidates: Sequence[str], scores: Mapping[str, float]) -> list[str]:
        """The first of `candidates`, which are ranked, that the scores justify."""
        limit = min(FEWEST_ALLOWED + self._own_parts // 2, MOST_ALLOWED)
        off_topic = self._chances[0, -1] >= OFF_TOPIC and len(self._texts[0]) <= MAX_CLAUSE_CHARS
        least = 0.2 if off_topic or not self._texts[0] else MIN_SCORE
        return [name for name in candidates[:limit] if scores[name] >= least]
