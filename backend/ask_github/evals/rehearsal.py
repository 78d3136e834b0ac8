"""A matched query's plan, run with no model and no entry in the ledger."""

from dataclasses import dataclass, field
from functools import partial

from ask_github.core.errors import AskError
from ask_github.evals.grounds import Ground
from ask_github.evals.trial import CALLER
from ask_github.golden.match import Match
from ask_github.golden.plan import PlanFailed, run_plan
from ask_github.results.result import Result


@dataclass(frozen=True)
class Rehearsal:
    text: str
    """The answer; or what the model would be given; or why the plan gave up."""
    steps: dict[str, Result] = field(default_factory=dict)
    """Empty if it gave up."""


async def rehearse(ground: Ground, match: Match, repo: str | None) -> Rehearsal:
    """A call that was made on this ground before gets the same reply."""
    services = ground.services
    session = await services.github.session(CALLER, match.prompts)
    session.replies = ground.replies
    resolve = partial(services.repositories.resolve, session, argument=repo)
    try:
        with services.capacity.allowing(CALLER):
            outcome = await run_plan(match, session, resolve_repository=resolve)
    except PlanFailed as failure:
        return Rehearsal(f"The plan gives up: {failure.reason}")
    except AskError as error:
        return Rehearsal(error.message)
    given = (_content(leaf) for result in outcome.results for leaf in result.leaves)
    text = outcome.answer or "\n\n".join((f"One model call is told: {outcome.instruction}", *given))
    return Rehearsal(text, outcome.steps)


def _content(result: Result) -> str:
    return result.report.for_model if result.report else result.text
