"""The router's index, for the panel. Each function takes the corpus that `ToolRouter.prepare` returns."""

from functools import lru_cache, partial

import numpy as np
from anyio import to_thread

from ask_github.library.prompts import Prompts
from ask_github.routing.lessons import LABELS, MODEL, SMALL, filed_lessons
from ask_github.routing.router import ToolRouter
from ask_github_embeddings import survey
from ask_github_embeddings.child import in_child
from ask_github_embeddings.corpus import Corpus, Example
from ask_github_embeddings.features import shared_grams
from ask_github_embeddings.survey import Confusion, MapPoint
from ask_github_embeddings.text import mask


@lru_cache(maxsize=4)
def _confusions(examples: tuple[Example, ...]) -> list[Confusion]:
    return in_child(partial(survey.confusions, examples))


async def nearest_examples(corpus: Corpus, text: str, count: int = 5) -> list[tuple[Example, float]]:
    """The examples and descriptions that share most n-grams with the text, each with its cosine."""
    likeness = await to_thread.run_sync(lambda: shared_grams(mask(text), corpus.masked_rows()))
    best = np.argsort(-likeness, kind="stable")[:count]
    return [(corpus.rows[row], float(likeness[row])) for row in best if likeness[row] > 0]


async def tool_map(router: ToolRouter, corpus: Corpus) -> list[MapPoint]:
    """From the encoder's vectors when it is up, otherwise from n-grams."""
    draw = partial(survey.tool_map, corpus, await router.row_vectors(corpus))
    return await to_thread.run_sync(lambda: in_child(draw)) if corpus.tools else []


async def confused_pairs(corpus: Corpus, prompts: Prompts, choice: str) -> list[Confusion]:
    """Of the tools, or of another choice's labels. The first call after an edit takes a few seconds."""
    found = await to_thread.run_sync(lambda: _confusions(_examples(corpus, prompts, choice)))
    # The other labels all lead to the main model, so it does not matter which of them is picked.
    return [pair for pair in found if choice != MODEL or SMALL in (pair.tool, pair.mistaken_for)]


def _examples(corpus: Corpus, prompts: Prompts, choice: str) -> tuple[Example, ...]:
    if choice in LABELS:
        return tuple(Example(lesson.text, (lesson.label,)) for lesson in filed_lessons(prompts, choice))
    return tuple(example for example in corpus.examples if set(example.tools).issubset(corpus.names))
