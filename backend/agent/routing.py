"""The router, fed from the catalogue and the prompts."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Self

from anyio import to_thread

from backend.agent.routing_entries import CORE, EXAMPLES, CoreList
from backend.github.catalogue import Catalogue
from backend.library.prompts import Prompts
from backend.settings.router import RouterSettings
from embeddings.corpus import Corpus, Example, ToolText
from embeddings.lexical import LexicalModel, grams

ExtraExamples = Sequence[tuple[str, Sequence[str]]]


@dataclass(frozen=True)
class Routing:
    ranked: list[str]
    """Every permitted tool, best first."""
    scores: dict[str, float]
    core: list[str]
    picks: list[str]
    """What the scores justify beyond the core."""

    @property
    def offered(self) -> list[str]:
        return self.core + self.picks


@dataclass(frozen=True)
class RouterState:
    encoder: str
    """off, idle, loading, ready or unavailable"""
    problem: str | None = None
    """Why routing is degraded, and how to mend it."""


def core_tools(catalogue: Catalogue, prompts: Prompts) -> list[str]:
    """The tools of the cached prefix. They depend on neither the request nor the caller."""
    core = prompts.entries(CORE).get("core", CoreList())
    present = (catalogue.tools[name] for name in dict.fromkeys(core.tools) if name in catalogue.tools)
    return [tool.name for tool in present if tool.read_only and tool.notes.enabled][: core.size]


@lru_cache(maxsize=4)
def _model(catalogue: Catalogue, prompts: Prompts, extra: tuple[Example, ...]) -> LexicalModel:
    tools = (ToolText(t.name, t.description, (), t.notes.routing_text) for t in catalogue.tools.values())
    examples = (example for file in prompts.entries(EXAMPLES).values() for example in file)
    return LexicalModel(Corpus(tuple(tools), (*examples, *extra)))


class ToolRouter:
    def __init__(self, settings: RouterSettings) -> None:
        self.state = RouterState("off")

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        pass

    async def prepare(
        self, catalogue: Catalogue, prompts: Prompts, extra_examples: ExtraExamples = ()
    ) -> LexicalModel:
        extra = tuple(Example(text, tuple(tools)) for text, tools in extra_examples)
        return await to_thread.run_sync(_model, catalogue, prompts, extra)

    async def wait_for_encoder(self) -> RouterState:
        return self.state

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
        found = (await self.prepare(catalogue, prompts, extra_examples)).score(f"{request} {context}")
        scores = {name: found.get(name, 0.0) for name in catalogue.tools if name in permitted}
        ranked = sorted(scores, key=lambda name: -scores[name])
        core = [name for name in core_tools(catalogue, prompts) if name in permitted]
        return Routing(ranked, scores, core, [name for name in ranked[:5] if name not in core])

    async def most_similar(self, text: str, candidates: Sequence[str], count: int) -> list[int]:
        wanted = grams(text)
        return sorted(range(len(candidates)), key=lambda i: -len(wanted & grams(candidates[i])))[:count]
