"""Runs the plan of a matched query, and gives up where its answer could be wrong."""

from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from ask_github.core.allowance import compute
from ask_github.core.errors import AskError, Status
from ask_github.github.names import Repository
from ask_github.github.session import Session
from ask_github.golden.answers import render_answer
from ask_github.golden.helpers import Helpers
from ask_github.golden.match import Match
from ask_github.golden.slots import ME, Name
from ask_github.plans.rows import StepRows
from ask_github.plans.runner import PLAN_FAULTS, cause_of, run_steps
from ask_github.plans.steps import Step
from ask_github.plans.values import Values
from ask_github.results.result import Result

ResolveRepository = Callable[[str | None], Awaitable[Repository]]


class PlanFailed(Exception):
    """The agent takes over. With no agent to be had, `error` is what to tell the caller, if it is set."""

    def __init__(self, reason: str, fault: Exception | None = None) -> None:
        super().__init__(reason)
        self.reason = reason
        self.error = fault if isinstance(fault, AskError) else None


@dataclass(frozen=True)
class PlanAnswer:
    answer: str | None
    """Finished Markdown. It holds no reference to expand: a file is already in it."""
    instruction: str | None
    """For one model call over the results, when there is no answer."""
    steps: dict[str, Result]
    """The results by their steps' ids, in the plan's order."""

    @property
    def results(self) -> list[Result]:
        return list(self.steps.values())


async def run_plan(match: Match, session: Session, *, resolve_repository: ResolveRepository) -> PlanAnswer:
    """Raises PlanFailed; or AskError, when the caller must name the repository."""
    repository = await repository_of(match, resolve_repository)
    with handing_over("who the caller is"):
        login = await session.login() if match.needs_login else None
    values = values_of(match, repository, login)
    ran = await run_steps(match.steps, values, session, match.language)
    for step in match.steps:
        if step.id in ran.results and (
            doubt := _doubt(step, ran.results[step.id], values.get(step.id), match)
        ):
            raise PlanFailed(f"step {step.id}: {doubt}")
    for name, fault in ran.failures.items():
        raise PlanFailed(f"step {name}: {cause_of(fault)}", fault)
    if match.uses_model:
        return PlanAnswer(None, match.instruction, ran.results)
    with handing_over("the answer"):
        answer = await compute(
            render_answer, match.query.answer or "", match.prompts, values, Helpers(match, values).functions
        )
    if not answer:
        raise PlanFailed("the answer is empty")
    return PlanAnswer(answer, None, ran.results)


@contextmanager
def handing_over(what: str) -> Iterator[None]:
    try:
        yield
    except PLAN_FAULTS as fault:
        raise PlanFailed(f"{what}: {cause_of(fault)}", fault) from fault


async def repository_of(match: Match, resolve: ResolveRepository) -> Repository | None:
    if not match.needs_repository:
        return None
    try:
        return await resolve(match.slot_texts.get("repo"))
    except AskError as error:
        # A bare word may be no repository at all, and the agent can follow a person across repositories.
        if error.status is Status.NEEDS_INPUT and not match.slots.keys() & {"unsure", "user", "question"}:
            raise
        raise PlanFailed(error.message, error) from error


def values_of(match: Match, repository: Repository | None, login: str | None) -> Values:
    slots = {name: login if value == ME else value for name, value in match.slot_values.items()}
    values = Values(slots, repository, match.zone, match.now)
    values.update(Helpers(match, values).functions, me=login)
    return values


def _doubt(step: Step, result: Result, value: object, match: Match) -> str | None:
    """Why a step that ran still proves nothing."""
    if error := next(filter(None, (part.error for part in result.parts)), None):
        return error
    if not isinstance(value, StepRows) or value or value.total:
        return None
    if not value.complete:
        return "nothing was found, but not everything was examined"
    for name in sorted(step.variables & match.slots.keys()):
        slot = match.slots[name]
        # A search in a repository that does not exist finds nothing, where a list would fail.
        if isinstance(slot, Name) or name == "label" or (name == "repo" and "/" not in str(slot)):
            return f"nothing was found for the {name} {slot}, which may not exist"
    return None
