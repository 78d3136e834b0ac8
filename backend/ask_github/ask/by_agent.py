"""The agent's answer, for whatever no golden query settles."""

from ask_github.agent.briefing import ToolBriefing
from ask_github.agent.loop import Agent, Toolbox
from ask_github.agent.opening import fetch_what_is_named, opening, show_fetched
from ask_github.agent.planning import PlanningToolbox
from ask_github.agent.prefix import build_prefix
from ask_github.agent.recap import recap
from ask_github.agent.system import SYSTEM
from ask_github.agent.toolbox import ReadingToolbox
from ask_github.agent.writing import WritingToolbox
from ask_github.answers.draft import Draft
from ask_github.ask.repository import checkout_subject, find_repository
from ask_github.ask.services import Services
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
    prefix = build_prefix(
        context.session.catalogue, context.prompts, context.caller.writes, context.settings.cache_ttl
    )
    briefing = ToolBriefing(context, services.router, prefix, queries.routing_examples)
    tools = await briefing.first()
    said = [await recap(context, services.router), describe_attachments(question.attachments)]
    toolbox: Toolbox
    if question.mode is Mode.PLAN:
        toolbox = PlanningToolbox(context, briefing)
        said.append(context.prompts.entries(SYSTEM)["plan"])
    else:
        toolbox = WritingToolbox(context, ReadingToolbox(context, briefing), batches)
        failures = await fetch_what_is_named(context)
        said += [*await show_fetched(context), *failures]
    example = None if context.evidence.fetched else queries.worked_example(question.request)
    return await Agent(context, services.claude.meter, prefix, opening(context, tools, example, *said)).run(
        toolbox
    )


async def _note_checkout(services: Services, context: Context) -> None:
    """What a golden query took the request for is forgotten: the agent reads it anew."""
    repository, subject = context.evidence.repository, context.subject
    checkout = (
        await checkout_subject(services, context) if repository and not (subject and subject.kind) else None
    )
    is_there = checkout and repository and checkout.is_in(repository.full_name, context.settings.web_url)
    context.evidence.note_match(None, checkout if is_there else None)
