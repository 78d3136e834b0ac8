"""The agent's answer, for whatever no golden query settles."""

from functools import partial

from ask_github.agent.briefing import ToolBriefing
from ask_github.agent.calls import Toolbox
from ask_github.agent.opening import earlier_calls, fetch_what_is_named, is_review, opening, show_fetched
from ask_github.agent.planning import PlanningToolbox
from ask_github.agent.prefix import Prefix, build_prefix
from ask_github.agent.recap import recap
from ask_github.agent.system import SYSTEM
from ask_github.agent.toolbox import ReadingToolbox
from ask_github.agent.writing import WritingToolbox
from ask_github.answers.draft import Draft
from ask_github.ask.choosing import choose
from ask_github.ask.repository import checkout_subject, find_repository
from ask_github.ask.services import Services
from ask_github.ask.two_models import Start, answer_by_model
from ask_github.core.model_choice import ModelRole
from ask_github.core.question import Mode
from ask_github.golden.queries import GoldenQueries
from ask_github.request.context import Context
from ask_github.writes.batches import Batches
from ask_github.writes.placeholders import describe_attachments


async def answer_by_agent(
    services: Services, context: Context, queries: GoldenQueries, batches: Batches
) -> Draft:
    question = context.question
    await find_repository(services, context)
    await _note_checkout(services, context)
    choices = await choose(services, context, queries)
    said = [await recap(context, services.router), describe_attachments(question.attachments)]
    is_plan = question.mode is Mode.PLAN
    said += [context.prompts.entries(SYSTEM)["plan"]] if is_plan else []
    said += [context.prompts.entries(SYSTEM)["review"]] if is_review(context, choices) else []
    failures = [] if is_plan else await fetch_what_is_named(context, choices, queries.vocabulary)

    async def start_on(prefix: Prefix) -> Start:
        briefing = ToolBriefing(context, services.router, prefix, queries.routing_examples)
        tools = await briefing.first(choices)
        fetched = [] if is_plan else [*await show_fetched(context), *failures, *earlier_calls(context)]
        example = None if context.evidence.fetched else queries.worked_example(question.request)
        toolbox: Toolbox = ReadingToolbox(context, briefing)
        if is_plan:
            toolbox = PlanningToolbox(context, briefing)
        elif prefix.role is ModelRole.MAIN:
            toolbox = WritingToolbox(context, ReadingToolbox(context, briefing), batches)
        return Start(
            opening(context, tools, briefing.guides.due_at_start(), example, *said, *fetched), toolbox
        )

    catalogue, ttl = context.session.catalogue, context.settings.cache_ttl
    prefix_for = partial(build_prefix, catalogue, context.prompts, context.caller.writes, ttl)
    return await answer_by_model(services, context, prefix_for, start_on)


async def _note_checkout(services: Services, context: Context) -> None:
    """What a golden query took the request for is forgotten: the agent reads it anew."""
    repository, subject = context.evidence.repository, context.subject
    checkout = (
        await checkout_subject(services, context) if repository and not (subject and subject.kind) else None
    )
    is_there = checkout and repository and checkout.is_in(repository.full_name, context.settings.web_url)
    context.evidence.note_match(None, checkout if is_there else None)
