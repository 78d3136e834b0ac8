"""The router, fed from the catalogue and the prompts."""

import asyncio
from collections import deque
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import partial
from importlib.util import find_spec
from typing import Self, TypeVar

import anyio
import numpy as np
from anyio import to_thread

from ask_github.core.secrets import redact
from ask_github.core.settings.router import RouterSettings
from ask_github.github.catalogue import Catalogue
from ask_github.library.prompts import Prompts
from ask_github.routing.choices import IN_DOUBT, Choices, choices_from
from ask_github.routing.core_tools import core_tools
from ask_github.routing.corpus import corpus_of
from ask_github.routing.entries import ExtraExamples
from ask_github_embeddings.corpus import Corpus
from ask_github_embeddings.features import Floats, shared_grams
from ask_github_embeddings.index import Index
from ask_github_embeddings.labelling import Labelling
from ask_github_embeddings.process import EncoderProcess, Reply
from ask_github_embeddings.reading import Scoring
from ask_github_embeddings.text import mask
from ask_github_embeddings.worker import Stage

__all__ = ["ExtraExamples", "RouterState", "Routing", "ToolRouter", "core_tools"]

T = TypeVar("T")

ENCODER_PATIENCE_SECONDS = 1.0
_INLINE_CHARS = 500  # scored in less time than a hop to a thread takes
_KEPT_INDEXES = 4
_MOST_EMBEDDED = 16
_THREAD_REQUESTS = 4
_HOW_TO_INSTALL = "To add the encoder, install ask-github with its extra `encoder`."


@dataclass(frozen=True)
class Routing:
    ranked: list[str]
    """Every permitted tool, best first."""
    scores: dict[str, float]
    """From 0 to 1."""
    core: list[str]
    picks: list[str]
    """What the scores justify beyond the core."""
    used_encoder: bool = False

    @property
    def offered(self) -> list[str]:
        return self.core + self.picks


@dataclass(frozen=True)
class RouterState:
    encoder: Stage
    encoder_name: str
    problem: str | None
    """Why routing is degraded, and how to mend it."""
    advice: str | None
    """How routing could be better, though nothing is wrong."""
    embedded: int
    to_embed: int
    fitting: bool
    """The lexical model has not caught up with the last edit."""
    tools: int
    examples: int


@dataclass(frozen=True)
class _Built:
    catalogue: Catalogue
    prompts: Prompts
    extra_examples: ExtraExamples
    index: Index


class ToolRouter:
    def __init__(self, settings: RouterSettings, *, serving: bool = False) -> None:
        """A server loads the encoder at once and keeps it; any other process has it only while in use."""
        self._serving = serving
        self._folder = settings.home.absolute() / "index"
        self._installed = find_spec("sentence_transformers") is not None
        # An encoder that the operator named is tried all the same, so that its failure is reported.
        self._left_out = not self._installed and settings.encoder_is_default
        idle_seconds = None if serving else settings.encoder_idle_seconds
        self._encoder = EncoderProcess(
            [] if self._left_out else settings.encoders, self._folder, idle_seconds
        )
        self._built: deque[_Built] = deque(maxlen=_KEPT_INDEXES)  # newest first
        self._building = anyio.Lock()

    async def __aenter__(self) -> Self:
        if self._serving:
            self._encoder.build(None)
        return self

    async def __aexit__(self, *_: object) -> None:
        self._encoder.close()

    @property
    def state(self) -> RouterState:
        status = self._encoder.status
        index = self._built[0].index if self._built else None
        return RouterState(
            status.stage,
            status.encoder,
            self._problem(index),
            _HOW_TO_INSTALL if self._left_out else None,
            status.done,
            status.total,
            fitting=bool(index and not index.fitted.done()),
            tools=len(index.corpus.tools) if index else 0,
            examples=len(index.corpus.examples) if index else 0,
        )

    def _problem(self, index: Index | None) -> str | None:
        if index and index.problem:
            return f"The router could not be fitted ({redact(index.problem)}). The next request tries again."
        if not (cause := self._encoder.status.problem):
            return None
        remedy = "Allow the download, or set ASK_GITHUB_ENCODER to a folder that holds a model, or to none."
        return (
            f"The encoder is unavailable ({redact(cause)}), so the lexical model routes alone. "
            f"{remedy if self._installed else _HOW_TO_INSTALL}"
        )

    async def route(
        self,
        catalogue: Catalogue,
        prompts: Prompts,
        request: str,
        *,
        permitted: Collection[str],
        context: str = "",
        extra_examples: ExtraExamples = (),
    ) -> Routing:
        """`context` is the thread's previous request."""
        if not catalogue.tools:
            return Routing([], {}, [], [])
        index = await self._index(catalogue, prompts, extra_examples)
        names = index.corpus.names
        core = [name for name in core_tools(catalogue, prompts) if name in permitted]
        if not index.model:
            await asyncio.wrap_future(index.fitted)
        if not index.model:
            ranked = await to_thread.run_sync(_by_description, index.corpus, request, permitted)
            return Routing(ranked, dict.fromkeys(ranked, 0.0), core, [])
        reading = await _scored(partial(Scoring, index.model, index.corpus, request, context), request)
        taught = index.taught(request)
        semantic = None
        if reading.unsure_text and not taught and self._encoder.ready_for(index.corpus):
            semantic = await _if_prompt(self._encoder.score(index.corpus, reading.unsure_text))
        if semantic is not None:
            reading.correct(semantic)
        values = reading.scores()
        values[taught] = 1
        order = np.argsort(-values, kind="stable")
        scored = zip(order.tolist(), values[order].tolist(), strict=True)
        scores = {names[column]: value for column, value in scored if names[column] in permitted}
        picks = reading.picks([name for name in scores if name not in core], scores)
        return Routing(list(scores), scores, core, picks, semantic is not None)

    async def choose(
        self,
        catalogue: Catalogue,
        prompts: Prompts,
        request: str,
        *,
        earlier: Sequence[str] = (),
        extra_examples: ExtraExamples = (),
    ) -> Choices:
        """The model and the reader. `earlier` is the thread's requests, oldest first."""
        index = await self._index(catalogue, prompts, extra_examples)
        if not index.model:
            await asyncio.wrap_future(index.fitted)
        # What a long run of follow-ups goes back to is not read, so it is in doubt.
        before = IN_DOUBT if len(earlier) > _THREAD_REQUESTS else None
        for text in earlier[-_THREAD_REQUESTS:]:
            before = await self._choose(index, prompts, text, before)
        return await self._choose(index, prompts, request, before)

    async def _choose(self, index: Index, prompts: Prompts, request: str, before: Choices | None) -> Choices:
        labelling = semantic = None
        if index.model:
            labelling = await _scored(partial(Labelling, index.model, index.corpus, request), request)
            if labelling.unsure_text and self._encoder.ready_for(index.corpus):
                semantic = await _if_prompt(self._encoder.score_labels(index.corpus, labelling.unsure_text))
            if semantic is not None:
                labelling.correct(semantic)
        return choices_from(prompts, request, labelling, before, used_encoder=semantic is not None)

    async def most_similar(self, text: str, candidates: Sequence[str], count: int) -> list[int]:
        """Positions in `candidates`, best first. By shared n-grams, and by meaning if the encoder is up."""
        if len(candidates) <= 1:
            return list(range(len(candidates)))[:count]
        likeness = await to_thread.run_sync(shared_grams, text.lower(), [each.lower() for each in candidates])
        # Between equals, the later one wins.
        shortlist = np.argsort(likeness, kind="stable")[::-1][: max(count, _MOST_EMBEDDED)]
        texts = [mask(text), *(mask(candidates[i]) for i in shortlist)]
        vectors = await _if_prompt(self._encoder.embed(texts))
        if vectors is not None:
            both = likeness[shortlist] + vectors[1:] @ vectors[0]
            shortlist = shortlist[np.argsort(-both, kind="stable")]
        return [int(position) for position in shortlist[:count]]

    async def prepare(
        self, catalogue: Catalogue, prompts: Prompts, extra_examples: ExtraExamples = ()
    ) -> Corpus:
        """Waits for the lexical model's fit to these very prompts, but not for the encoder."""
        index = await self._index(catalogue, prompts, extra_examples)
        await asyncio.wrap_future(index.fitted)
        return index.corpus

    async def wait_for_encoder(
        self, progress: Callable[[RouterState], None] | None = None, *, afresh: bool = False
    ) -> RouterState:
        """Loads it and embeds what was last prepared; `afresh` discards the stored vectors first."""
        corpus = self._built[0].index.corpus if self._built else None
        reply = asyncio.wrap_future(self._encoder.build(corpus, afresh=afresh))
        while not (await asyncio.wait([reply], timeout=0.2))[0]:
            if progress:
                progress(self.state)
        return self.state

    async def row_vectors(self, corpus: Corpus) -> Floats | None:
        """The encoder's vector for each of the corpus's rows, if it is up."""
        return await _if_prompt(self._encoder.row_vectors(corpus))

    async def _index(self, catalogue: Catalogue, prompts: Prompts, extra_examples: ExtraExamples) -> Index:
        def find() -> Index | None:
            for built in self._built:
                same = built.catalogue is catalogue and built.prompts is prompts and not built.index.problem
                if same and (
                    built.extra_examples is extra_examples or built.extra_examples == extra_examples
                ):
                    return built.index
            return None

        if index := find():
            return index
        async with self._building:
            if not (index := find()):
                earlier = [built.index for built in self._built]
                index = await to_thread.run_sync(self._new_index, catalogue, prompts, extra_examples, earlier)
                self._built.appendleft(_Built(catalogue, prompts, extra_examples, index))
                if self._serving or self._encoder.status.stage is Stage.READY:
                    self._encoder.ready_for(index.corpus)
        return index

    def _new_index(
        self, catalogue: Catalogue, prompts: Prompts, extra_examples: ExtraExamples, earlier: list[Index]
    ) -> Index:
        corpus = corpus_of(catalogue, prompts, extra_examples)
        if same := {index.corpus.digest: index for index in earlier if not index.problem}.get(corpus.digest):
            return same
        models = (index.model for index in earlier if index.model and index.corpus.names == corpus.names)
        return Index(corpus, self._folder, next(models, None))


async def _scored(score: Callable[[], T], request: str) -> T:
    return score() if len(request) <= _INLINE_CHARS else await to_thread.run_sync(score)


async def _if_prompt(reply: Reply) -> Floats | None:
    with anyio.move_on_after(ENCODER_PATIENCE_SECONDS):
        return await asyncio.wrap_future(reply)
    return None


def _by_description(corpus: Corpus, request: str, permitted: Collection[str]) -> list[str]:
    """A ranking that needs no fit, so that `find_tools` still finds."""
    tools = [tool for tool in corpus.tools if tool.name in permitted]
    likeness = shared_grams(mask(request), [mask(f"{tool.name} {tool.description}") for tool in tools])
    return [tools[position].name for position in np.argsort(-likeness, kind="stable")]
