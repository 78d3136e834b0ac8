"""The definitions and guides that the model gets beyond the prefix."""

from collections.abc import Sequence

import orjson

from backend.agent.prefix import Prefix
from backend.agent.routing import ExtraExamples, Routing, ToolRouter
from backend.github.unsupported import advice_for
from backend.golden.guides import guides_for
from backend.job import Job

_FOUND = 4


class Offers:
    def __init__(self, job: Job, router: ToolRouter, prefix: Prefix, examples: ExtraExamples) -> None:
        self._job = job
        self._router = router
        self._examples = examples
        self._known = set(prefix.tool_names)
        self._guides: set[str] = set()

    async def first(self) -> str:
        """What the router picks for the request."""
        job = self._job
        routing = await self._route(job.question.request, job.thread.last.request if job.thread.last else "")
        job.record.offered = routing.offered
        return self._describe(routing.offered, in_play=[*routing.ranked[:1], *routing.picks])

    async def find(self, query: str) -> str:
        named = [word for word in query.replace(",", " ").split() if word in self._job.session.permitted]
        names = named or (await self._route(query)).ranked[:_FOUND]
        advice = advice_for(query, self._job.session.catalogue, self._job.prompts)
        found = (
            self._describe(names, in_play=names) or f"You already have the nearest tools: {', '.join(names)}."
        )
        return f"{advice}\n{found}".strip()

    async def _route(self, text: str, context: str = "") -> Routing:
        job = self._job
        return await self._router.route(
            job.session.catalogue,
            job.prompts,
            text,
            permitted=job.session.permitted,
            context=context,
            extra_examples=self._examples,
        )

    def _describe(self, names: Sequence[str], *, in_play: Sequence[str]) -> str:
        tools = self._job.session.catalogue.tools
        definitions = [
            orjson.dumps(tools[name].model_definition).decode() for name in names if name not in self._known
        ]
        guides = [guide for guide in guides_for(self._job.prompts, in_play) if guide not in self._guides]
        self._known.update(names)
        self._guides.update(guides)
        sections = ["\n".join(["Tools for call_tool:", *definitions])] if definitions else []
        return "\n\n".join([*sections, *guides])
