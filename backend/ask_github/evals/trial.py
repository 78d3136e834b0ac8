"""One case's request, through the use case that serves callers."""

from dataclasses import dataclass, replace
from decimal import Decimal

from ask_github.agent.prefix import one_call_prefix
from ask_github.answers.draft import Draft
from ask_github.answers.notes import finish
from ask_github.ask.by_golden_query import ask_once, fetch_by_plan, first_message
from ask_github.ask.handling import handle
from ask_github.ask.services import Services
from ask_github.core.caller import Caller, WriteMode
from ask_github.core.errors import Layer, Status
from ask_github.core.question import Answer, Channel, Question
from ask_github.evals.grounds import Ground
from ask_github.golden.entry import Case
from ask_github.golden.match import Match
from ask_github.golden.plan import PlanFailed
from ask_github.request.context import Context
from ask_github.results.result import Result
from ask_github.spend.prices import BYTES_PER_TOKEN, Tokens

CALLER = Caller(end_user="eval", writes=WriteMode.OFF)
_ASSUMED_OUTPUT_TOKENS = 600
_NOT_SPENT = "This run of the evals may not call the model."


@dataclass(frozen=True)
class Trial:
    answer: Answer
    steps: dict[str, Result]
    """Of the steps that ran, by their ids."""
    estimate_usd: Decimal | None
    """Set when the request stopped short of its model call."""


async def run_trial(ground: Ground, case: Case, match: Match, *, spend: bool) -> Trial:
    """It is recorded and budgeted like any request, but neither rate limited nor handed to the agent."""
    steps: dict[str, Result] = {}
    estimate = None

    async def settle(services: Services, context: Context) -> Draft:
        nonlocal estimate
        context = replace(context, now=match.now)
        context.session.replies = ground.replies
        try:
            outcome = await fetch_by_plan(services, context, match)
            steps.update(outcome.steps)
            if outcome.answer is not None:
                return finish(context, Draft(outcome.answer, golden=match.name))
            if spend:
                return finish(context, await ask_once(services, context, match))
        except PlanFailed as failure:
            return Draft(
                f"The plan gave up: {failure.reason}", Status.ERROR, Layer.CONFIGURATION, golden=match.name
            )
        estimate = await _estimate(services, context, match)
        return Draft(_NOT_SPENT, Status.DECLINED, Layer.REQUEST, golden=match.name)

    question = Question(case.request, case.repo)
    answer = await handle(
        ground.services, question, CALLER, Channel("eval"), settle, prompts=match.prompts, rate_limited=False
    )
    return Trial(answer, steps, estimate)


async def _estimate(services: Services, context: Context, match: Match) -> Decimal:
    size = len(f"{one_call_prefix(context.prompts).system}{await first_message(context, match)}".encode())
    tokens = Tokens(fresh=size // BYTES_PER_TOKEN, output=_ASSUMED_OUTPUT_TOKENS)
    return (await services.spend.prices()).cost(tokens)
