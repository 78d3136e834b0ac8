"""The definitions and guides that the model gets beyond the prefix."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import orjson

from ask_github.agent.guides import Guides
from ask_github.agent.prefix import Prefix, left_to_readers
from ask_github.agent.signatures import signature
from ask_github.core.model_choice import ModelRole
from ask_github.github.unsupported import advice_for
from ask_github.readers.tools import offered_readers, tools_behind
from ask_github.request.context import Context
from ask_github.routing.choices import Choices
from ask_github.routing.entries import ExtraExamples
from ask_github.routing.suggesting import LIKELY, suggested_tools

if TYPE_CHECKING:
    from ask_github.routing.router import Routing, ToolRouter

_FOUND = 4
_IN_PLAY = 0.3  # a guide only helps if its tool is then called


class ToolBriefing:
    def __init__(
        self, context: Context, router: "ToolRouter", prefix: Prefix, examples: ExtraExamples
    ) -> None:
        self._context = context
        self._router = router
        self._examples = examples
        self._known = set(prefix.tool_names)
        tools = context.session.catalogue.tools
        self._permitted = frozenset(
            name
            for name in context.session.permitted
            if prefix.role is ModelRole.MAIN or tools[name].read_only
        )
        self.guides = Guides(context)

    async def first(self, choices: Choices) -> str:
        """What the router picks for the request."""
        context = self._context
        routing = await self._route(
            context.question.request, context.thread.last.request if context.thread.last else ""
        )
        suggested = suggested_tools(routing, choices, context.session.catalogue, context.prompts)
        likely = [name for name in suggested if routing.scores[name] >= LIKELY]
        in_play = [name for name in routing.ranked if routing.scores[name] >= _IN_PLAY]
        tools = context.session.catalogue.tools
        readers = offered_readers(context.session.catalogue)
        in_play += [name for name in readers if not tools_behind([name]).isdisjoint(in_play)]
        # A reader will most likely serve in their place, so a line is enough.
        covered = left_to_readers(context.session.catalogue, context.prompts)
        wanted = [
            name
            for name in routing.offered
            if name in likely or (name in routing.core and name not in covered)
        ]
        defined = self._describe([name for name in wanted if name not in covered], in_play=in_play)
        offered = list(dict.fromkeys((*wanted, *suggested)))
        # What came with the request is no tool that the router missed.
        ahead = (result.tool for result in context.evidence.fetched_ahead.values() if result.tool in tools)
        context.evidence.note_offered(list(dict.fromkeys((*offered, *ahead))))
        others = [
            signature(tools[name], hinted=name in wanted) for name in offered if name not in self._known
        ]
        return "\n".join(filter(None, (defined, *(["Also for call_tool:", *others] if others else ()))))

    async def find(self, query: str) -> str:
        session = self._context.session
        known = {*self._permitted, *offered_readers(session.catalogue)}
        named = [word for word in query.replace(",", " ").split() if word in known]
        names = named or (await self._route(query)).ranked[:_FOUND]
        advice = advice_for(query, self._context.session.catalogue, self._context.prompts)
        found = (
            self._describe(names, in_play=names) or f"You already have the nearest tools: {', '.join(names)}."
        )
        return f"{advice}\n{found}".strip()

    async def _route(self, text: str, last_request: str = "") -> "Routing":
        context = self._context
        return await self._router.route(
            context.session.catalogue,
            context.prompts,
            text,
            permitted=self._permitted,
            context=last_request,
            extra_examples=self._examples,
        )

    def _describe(self, names: Sequence[str], *, in_play: Sequence[str]) -> str:
        tools = self._context.reads.catalogue.tools
        definitions = [
            orjson.dumps(tools[name].model_definition).decode() for name in names if name not in self._known
        ]
        self._known.update(names)
        sections = ["\n".join(["Tools for call_tool:", *definitions])] if definitions else []
        return "\n\n".join(filter(None, [*sections, self.guides.due(in_play)]))
