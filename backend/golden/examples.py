"""A verified plan as a worked example, for a request that resembles its tests but does not match."""

import math
from collections import Counter
from collections.abc import Mapping
from itertools import pairwise

from backend.golden.entry import GoldenQuery, Step
from backend.golden.tokens import tokenise

# Below this, a plan is more often noise than help, and the agent pays for every token of it.
_MIN_SIMILARITY = 0.45


class WorkedExamples:
    def __init__(self, queries: Mapping[str, GoldenQuery]) -> None:
        self._cases = [(case, query) for query in queries.values() for case in query.tests]
        terms = [_terms(case.request) for case, _ in self._cases]
        counts = Counter(term for each in terms for term in each)
        self._weights = {term: math.log(1 + len(terms) / count) ** 2 for term, count in counts.items()}
        self._unknown_weight = math.log(1 + len(terms)) ** 2 / 4
        self._norms = [self._norm(each) for each in terms]
        self._cases_with: dict[str, list[int]] = {}
        for index, each in enumerate(terms):
            for term in each:
                self._cases_with.setdefault(term, []).append(index)

    def nearest(self, request: str) -> str | None:
        terms = _terms(request)
        scores: dict[int, float] = {}
        for term in sorted(terms):
            for index in self._cases_with.get(term, ()):
                scores[index] = scores.get(index, 0) + self._weights[term] / self._norms[index]
        if not scores or scores[best := max(scores, key=scores.__getitem__)] < _MIN_SIMILARITY * self._norm(
            terms
        ):
            return None
        case, query = self._cases[best]
        return (
            f'A verified plan for a similar request, "{case.request}". This request differs, so adapt it:\n'
            + "\n".join(map(_describe, query.plan))
        )

    def _norm(self, terms: set[str]) -> float:
        return math.sqrt(sum(self._weights.get(term, self._unknown_weight) for term in terms))


def _terms(text: str) -> set[str]:
    """Words, and pairs of syllables; names and numbers say nothing about the plan."""
    texts = [token.text for token in tokenise(text)]
    words = {word for word in texts if len(word) > 1 and word.lstrip("/").isalpha()}
    return words | {a + b for a, b in pairwise(texts) if len(a) == len(b) == 1 and (a + b).isalpha()}


def _describe(step: Step) -> str:
    arguments = ", ".join(f"{name}={value}" for name, value in step.arguments.items())
    return f"- {step.id} = {step.tool}({arguments})" + (
        f" for each of {step.for_each}" if step.for_each else ""
    )
