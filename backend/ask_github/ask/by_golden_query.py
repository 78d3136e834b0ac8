"""A golden query's answer: its template, or one model call over what its plan fetched."""

from dataclasses import replace
from functools import partial

from ask_github.agent.guides import Guides
from ask_github.agent.opening import opening, show_fetched
from ask_github.agent.prefix import Prefix, one_call_prefix
from ask_github.answers.draft import Draft
from ask_github.ask.matching import find_match, match_request
from ask_github.ask.model_gate import ModelGate
from ask_github.ask.repository import resolve_repository
from ask_github.ask.services import Services
from ask_github.ask.two_models import Start, answer_by_model
from ask_github.core.errors import AskError
from ask_github.core.question import Mode
from ask_github.github.planned import render_plan
from ask_github.golden.match import Match
from ask_github.golden.plan import PlanAnswer, PlanFailed, run_plan
from ask_github.golden.planned_calls import planned_calls
from ask_github.golden.queries import GoldenQueries
from ask_github.request.context import Context


async def answer_by_golden_query(
    services: Services, context: Context, queries: GoldenQueries, gate: ModelGate
) -> Draft | None:
    """None if no query matches. Raises PlanFailed if one does and its plan gives up."""
    if (match := await find_match(services, context, queries)) is None:
        return None
    try:
        if draft := await follow_plan(services, context, match):
            return draft
        await gate.admit()
        return await ask_once(services, context, match)
    except AskError:
        # With no model to confirm that a bare name is a repository, the template answers and says so.
        repository = context.evidence.repository
        name = repository.full_name if repository and match.doubts else None
        certain = match_request(context, queries, name, context.subject) if name else None
        if certain is None or certain.uses_model:
            raise
        return await follow_plan(services, context, certain)


async def follow_plan(services: Services, context: Context, match: Match) -> Draft | None:
    """None if the results are fetched and wait for `ask_once`."""
    if context.question.mode is Mode.PLAN:
        resolve = partial(resolve_repository, services, context)
        calls = await planned_calls(match, context.session, resolve_repository=resolve)
        return Draft(render_plan(calls), golden=match.name)
    outcome = await fetch_by_plan(services, context, match)
    if outcome.answer and _shows_no_more(context, match, outcome.answer):
        raise PlanFailed("the whole list was shown already, so a wider one must be meant")
    return None if outcome.answer is None else Draft(outcome.answer, golden=match.name)


def _shows_no_more(context: Context, match: Match, answer: str) -> bool:
    """Whether "show all" gives the last answer again."""
    last = context.thread.last
    return bool(match.refines and "everything" in match.slots and last and last.answer.startswith(answer))


async def fetch_by_plan(services: Services, context: Context, match: Match) -> PlanAnswer:
    await context.channel.progress("Reading GitHub")
    resolve = partial(resolve_repository, services, context)
    outcome = await run_plan(match, context.session, resolve_repository=resolve)
    for result in outcome.results:
        context.evidence.handles.add(result)
    return outcome


async def ask_once(services: Services, context: Context, match: Match) -> Draft:
    async def start_on(_: Prefix) -> Start:
        return Start(await first_message(context, match))

    draft = await answer_by_model(services, context, partial(one_call_prefix, context.prompts), start_on)
    if not draft.text:
        raise PlanFailed("the results were not enough")
    return replace(draft, golden=match.name)


async def first_message(context: Context, match: Match) -> str:
    return opening(context, Guides(context).due(), *await show_fetched(context), match.instruction)
