"""The router, fed from the catalogue and the prompts."""

import asyncio
import os
from collections import deque
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Self

import anyio
import numpy as np
from anyio import to_thread

from ask_github.core.secrets import redact
from ask_github.core.settings.router import RouterSettings
from ask_github.github.catalogue import Catalogue
from ask_github.library.prompts import Prompts
from ask_github.routing.entries import ExtraExamples, core_list, corpus_of
from ask_github_embeddings.corpus import Corpus
from ask_github_embeddings.features import Floats, shared_grams
from ask_github_embeddings.index import Index
from ask_github_embeddings.messages import Build, Call, Embed, Score, Stage
from ask_github_embeddings.process import EncoderProcess
from ask_github_embeddings.reading import Reading
from ask_github_embeddings.text import mask

__all__ = ["ExtraExamples", "RouterState", "Routing", "ToolRouter", "core_tools"]

ENCODER_PATIENCE_SECONDS = 1.0
_INLINE_CHARS = 500  # scored in less time than a hop to a thread takes
_KEPT_INDEXES = 4
_MOST_EMBEDDED = 16
_OUR_VARIABLES = ("ASK_GITHUB_", "ANTHROPIC_", "GITHUB_", "AWS_")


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


@lru_cache(maxsize=8)
def _core(catalogue: Catalogue, prompts: Prompts) -> tuple[str, ...]:
    core = core_list(prompts)
    present = (catalogue.tools[name] for name in dict.fromkeys(core.tools) if name in catalogue.tools)
    return tuple(tool.name for tool in present if tool.read_only and tool.notes.enabled)[: core.size]


def core_tools(catalogue: Catalogue, prompts: Prompts) -> list[str]:
    """The tools of the cached prefix. They depend on neither the request nor the caller."""
    return list(_core(catalogue, prompts))


class ToolRouter:
    def __init__(self, settings: RouterSettings, *, serving: bool = False) -> None:
        """A server loads the encoder at once and keeps it; any other process has it only while in use."""
        self._serving = serving
        self._folder = settings.home.absolute() / "index"
        idle_seconds = 0 if serving else settings.encoder_idle_seconds
        environment = {
            name: value for name, value in os.environ.items() if not name.startswith(_OUR_VARIABLES)
        }
        self._encoder = EncoderProcess(settings.encoders, self._folder, idle_seconds, environment)
        self._built: deque[_Built] = deque(maxlen=_KEPT_INDEXES)  # newest first
        self._building = anyio.Lock()

    async def __aenter__(self) -> Self:
        if self._serving:
            self._encoder.call(Build(None))
        return self

    async def __aexit__(self, *_: object) -> None:
        self._encoder.close()

    @property
    def state(self) -> RouterState:
        status = self._encoder.status
        index = self._built[0].index if self._built else None
        problem = status.problem and (
            f"The encoder is unavailable ({redact(status.problem)}), so the lexical model routes alone. "
            "Allow the download, or set ASK_GITHUB_ENCODER to a folder that holds a model, or to none."
        )
        return RouterState(
            status.stage,
            status.encoder,
            problem,
            status.done,
            status.total,
            fitting=bool(index and not index.fitted.done()),
            tools=len(index.corpus.tools) if index else 0,
            examples=len(index.corpus.examples) if index else 0,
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
        arguments = (index.model or await asyncio.wrap_future(index.fitted), index.corpus, request, context)
        short = len(request) <= _INLINE_CHARS
        reading = Reading(*arguments) if short else await to_thread.run_sync(Reading, *arguments)
        taught = index.taught(request)
        semantic = None
        if reading.unsure_text and not taught and self._encoder.ready_for(index.corpus):
            semantic = await self.ask_encoder(Score(index.corpus.digest, [reading.unsure_text]))
        if semantic is not None:
            reading.correct(semantic)
        values = reading.scores()
        values[taught] = 1
        order = np.argsort(-values, kind="stable")
        scored = zip(order.tolist(), values[order].tolist(), strict=True)
        scores = {names[column]: value for column, value in scored if names[column] in permitted}
        core = [name for name in _core(catalogue, prompts) if name in permitted]
        picks = reading.picks([name for name in scores if name not in core], scores)
        return Routing(list(scores), scores, core, picks, semantic is not None)

    async def most_similar(self, text: str, candidates: Sequence[str], count: int) -> list[int]:
        """Positions in `candidates`, best first. By shared n-grams, and by meaning if the encoder is up."""
        if len(candidates) <= 1:
            return list(range(len(candidates)))[:count]
        likeness = await to_thread.run_sync(shared_grams, text.lower(), [each.lower() for each in candidates])
        # Between equals, the later one wins.
        shortlist = np.argsort(likeness, kind="stable")[::-1][: max(count, _MOST_EMBEDDED)]
        vectors = await self.ask_encoder(Embed([mask(text), *(mask(candidates[i]) for i in shortlist)]))
        if vectors is not None:
            both = likeness[shortlist] + vectors[1:] @ vectors[0]
            shortlist = shortlist[np.argsort(-both, kind="stable")]
        return [int(position) for position in shortlist[:count]]

    async def prepare(
        self, catalogue: Catalogue, prompts: Prompts, extra_examples: ExtraExamples = ()
    ) -> Corpus:
        """Returns once the lexical model reflects these very prompts. The encoder is not waited for."""
        index = await self._index(catalogue, prompts, extra_examples)
        await asyncio.wrap_future(index.fitted)
        return index.corpus

    async def wait_for_encoder(
        self, progress: Callable[[RouterState], None] | None = None, *, afresh: bool = False
    ) -> RouterState:
        """Loads it and embeds what was last prepared; `afresh` discards the stored vectors first."""
        corpus = self._built[0].index.corpus if self._built else None
        for _ in range(2):  # again, if the process went idle just as it was called
            reply = asyncio.wrap_future(self._encoder.call(Build(corpus, afresh)))
            while not (await asyncio.wait([reply], timeout=0.2))[0]:
                if progress:
                    progress(self.state)
            if self.state.encoder is not Stage.IDLE:
                break
        return self.state

    async def ask_encoder(self, call: Call) -> Floats | None:
        """None, unless it is up and answers promptly."""
        if self._encoder.status.stage is Stage.READY:
            with anyio.move_on_after(ENCODER_PATIENCE_SECONDS):
                return await asyncio.wrap_future(self._encoder.call(call))
        return None

    async def _index(self, catalogue: Catalogue, prompts: Prompts, extra_examples: ExtraExamples) -> Index:
        def find() -> Index | None:
            for built in self._built:
                same = built.catalogue is catalogue and built.prompts is prompts and not built.index.failed
                if same and (
                    built.extra_examples is extra_examples or built.extra_examples == extra_examples
                ):
                    return built.index
            return None

        if index := find():
            return index
        async with self._building:
            if not (index := find()):
                earlier = [built.index for built in self._built if not built.index.failed]
                index = await to_thread.run_sync(self._new_index, catalogue, prompts, extra_examples, earlier)
                self._built.appendleft(_Built(catalogue, prompts, extra_examples, index))
                if self._serving or self._encoder.status.stage is Stage.READY:
                    self._encoder.ready_for(index.corpus)
        return index

    def _new_index(
        self, catalogue: Catalogue, prompts: Prompts, extra_examples: ExtraExamples, earlier: list[Index]
    ) -> Index:
        corpus = corpus_of(catalogue, prompts, extra_examples)
        if same := {index.corpus.digest: index for index in earlier}.get(corpus.digest):
            return same
        models = (index.model for index in earlier if index.model and index.corpus.names == corpus.names)
        return Index(corpus, self._folder, next(models, None))
