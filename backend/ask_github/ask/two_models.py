"""Gives a request to the model that was chosen for it, and to the main one if the small one hands over."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from ask_github.agent.calls import Toolbox
from ask_github.agent.conversation import Conversation
from ask_github.agent.loop import Agent
from ask_github.agent.prefix import Prefix
from ask_github.agent.small_loop import HandOver, SmallAgent
from ask_github.answers.draft import Draft
from ask_github.ask.choosing import choose_model
from ask_github.ask.services import Services
from ask_github.claude.absence import is_absent
from ask_github.claude.failures import ModelCallFailed
from ask_github.claude.models import ClaudeModel
from ask_github.claude.prompt import Prompt
from ask_github.claude.service import MeteredModel
from ask_github.core.model_choice import ModelChoice, ModelRole, Takeover
from ask_github.core.question import Mode
from ask_github.request.context import Context


@dataclass(frozen=True)
class Start:
    """What a conversation begins with. Without a toolbox it is a single call."""

    opening: str
    toolbox: Toolbox | None = None


@dataclass
class FirstCall(Exception):
    """Ends a preview, with what would be sent."""

    model: ClaudeModel
    prefix: Prefix
    opening: str


async def answer_by_model(
    services: Services,
    context: Context,
    prefix_for: Callable[[ModelRole], Prefix],
    start_on: Callable[[Prefix], Awaitable[Start]],
) -> Draft:
    """`start_on` shows all that is fetched by then, so a takeover fetches nothing again."""
    bill, small, main = context.bill, services.claude.small, services.claude.main
    main_prefix = prefix_for(ModelRole.MAIN)
    bill.choice = bill.choice or await _choose(services, context)
    if small and bill.model_role is ModelRole.SMALL and await _is_there(services, context, small):
        prefix = prefix_for(ModelRole.SMALL)
        start = await start_on(prefix)
        closing = await main.meter.closing_call(Prompt(main_prefix.tools, main_prefix.system, []))
        agent = SmallAgent(context, _conversation(context, small, prefix, start), closing)
        try:
            return await (agent.run(start.toolbox) if start.toolbox else agent.answer_once())
        except HandOver as hand_over:
            _note_takeover(services, context, hand_over)
    start = await start_on(main_prefix)
    successor = Agent(context, _conversation(context, main, main_prefix, start))
    return await (successor.run(start.toolbox) if start.toolbox else successor.answer_once())


def _conversation(context: Context, model: MeteredModel, prefix: Prefix, start: Start) -> Conversation:
    if context.is_preview:
        raise FirstCall(model.model, prefix, start.opening)
    return Conversation(context, model.meter, prefix, start.opening)


async def _choose(services: Services, context: Context) -> ModelChoice:
    if services.claude.small is None:
        return ModelChoice(ModelRole.MAIN, "there is no small model")
    if context.question.mode is Mode.PLAN:
        return ModelChoice(ModelRole.MAIN, "a plan, which code cannot check")
    if context.settings.max_turns < 2:
        return ModelChoice(ModelRole.MAIN, "one turn leaves no room to take over")
    queries = await services.golden_queries(context.prompts, context.session.catalogue)
    return await choose_model(services, context, queries)


async def _is_there(services: Services, context: Context, small: MeteredModel) -> bool:
    if await is_absent(services.spend, small.model.name):
        context.bill.takeover = Takeover.UNAVAILABLE
    return context.bill.takeover is None


def _note_takeover(services: Services, context: Context, hand_over: HandOver) -> None:
    context.bill.takeover = hand_over.cause
    context.evidence.note_quoted([])
    context.evidence.trace.quoted = []
    # A rejection's text may quote the request, and a passing fault is no matter for an alert.
    fault = hand_over.fault
    if fault and (not isinstance(fault, ModelCallFailed) or fault.kind in ("unknown_model", "outage")):
        message = f"The main model is answering in the small one's place. {fault.message}"
        services.spend.alerts.report("small_model_unavailable", message)
