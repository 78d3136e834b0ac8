"""From a request to a score for each tool, and from scores to picks."""

from collections.abc import Mapping, Sequence

import numpy as np

from ask_github_embeddings.classifier import Classifier
from ask_github_embeddings.corpus import Corpus
from ask_github_embeddings.features import Floats
from ask_github_embeddings.lexical import evidence
from ask_github_embeddings.text import MAX_CLAUSE_CHARS, clauses, mask

# Fitted by log loss on examples held back from training and on the development set.
LEXICAL_ALONE = 1.7
LEXICAL_BESIDE_ENCODER = 0.45

COSINE_SCALE = 15.0
UNRELATED_LOGIT = 2.0

SURE_LOGIT = 2.5
SURE_OF_BEST_FOUR = 0.88

CLAUSE_WEIGHT = 0.3
CONTEXT_WEIGHT = 0.5

MIN_SCORE = 0.005
OFF_TOPIC_LOGIT = 2.0
MIN_SCORE_OFF_TOPIC = 0.2
# To n-grams, unusual wording looks off topic too, so their verdict counts for less.
MIN_SCORE_UNFAMILIAR = 0.025
FEWEST_ALLOWED, MOST_ALLOWED = 6, 14


class Scoring:
    """The lexical model's view of a request, which the encoder may then correct."""

    def __init__(self, model: Classifier, corpus: Corpus, request: str, context: str = "") -> None:
        whole = mask(request)
        self._long = len(whole) > MAX_CLAUSE_CHARS
        parts = dict.fromkeys([whole, *clauses(request)], CLAUSE_WEIGHT) | {whole: 1.0}
        self._limit = min(FEWEST_ALLOWED + len(parts) // 2, MOST_ALLOWED) if whole else 0
        own_parts = len(parts)
        if earlier := mask(context[:MAX_CLAUSE_CHARS]):
            parts = parts | dict.fromkeys([earlier, f"{earlier} {whole}"], CONTEXT_WEIGHT) | parts
        self._may_be_off_topic = not (self._long or earlier)
        self._weights = np.array(list(parts.values()))[:, None]
        self._untaught = corpus.untaught
        self._lexical, cosines = evidence(model, corpus, list(parts))
        self._logits = LEXICAL_ALONE * self._lexical
        # "And the second one?" needs a neighbour of the earlier tool, so the runners-up count for more.
        self._logits[own_parts:] = self._lexical[own_parts:]
        self._by_description = COSINE_SCALE * cosines - UNRELATED_LOGIT
        self._least_off_topic = MIN_SCORE_UNFAMILIAR
        self._chances = _chances(self._logits)
        self.unsure_text = whole if whole and self._needs_encoder() else None
        """What to ask the encoder, if anything."""

    def _needs_encoder(self) -> bool:
        familiar = self._lexical.max(axis=1) >= SURE_LOGIT
        sure = familiar & (np.sort(self._chances)[:, -4:].sum(axis=1) >= SURE_OF_BEST_FOUR)
        if self._long:
            # A task's steps say more than its whole, and the encoder's time grows with length.
            return not sure.any()
        # Examples cannot vouch for a tool that has none.
        return bool(self._untaught) or not sure[0]

    def correct(self, semantic: Floats) -> None:
        """`semantic` is the semantic model's evidence for `unsure_text`."""
        logits, cosines = semantic[:, 0]
        self._logits[0] = LEXICAL_BESIDE_ENCODER * self._lexical[0] + logits
        self._by_description[0] += COSINE_SCALE * cosines - UNRELATED_LOGIT
        self._least_off_topic = MIN_SCORE_OFF_TOPIC
        self._chances = _chances(self._logits)

    def scores(self) -> Floats:
        """For each tool, roughly the chance that some part of the request needs it."""
        chances = self._chances.copy()
        if untaught := self._untaught:
            # A description loses to any example, so these tools compete with descriptions only.
            chances[:, untaught] = np.maximum(chances, _chances(self._by_description))[:, untaught]
        return np.asarray(-np.expm1(np.log1p(-0.999 * self._weights * chances).sum(axis=0)))

    def picks(self, candidates: Sequence[str], scores: Mapping[str, float]) -> list[str]:
        """The first of `candidates`, which are ranked, that the scores justify."""
        off_topic = self._may_be_off_topic and self._logits[0].max() < OFF_TOPIC_LOGIT
        least = self._least_off_topic if off_topic else MIN_SCORE
        return [name for name in candidates[: self._limit] if scores[name] >= least]


def _chances(logits: Floats) -> Floats:
    """What a row lacks of 1 is the chance of "no tool", whose logit is 0."""
    odds = np.exp(logits)
    return np.asarray(odds / (1 + odds.sum(axis=1, keepdims=True)))
