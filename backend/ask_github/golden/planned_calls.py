"""The calls of a matched query for mode="plan", none of which is run."""

from ask_github.github.arguments import Placeholder
from ask_github.github.planned import PlannedCall, check_planned
from ask_github.github.session import Session
from ask_github.golden.match import Match
from ask_github.golden.plan import PlanFailed, ResolveRepository, handing_over, repository_of, values_of
from ask_github.plans.steps import Step
from ask_github.plans.templates import expression_variables, fill, variables
from ask_github.plans.values import Values
from ask_github.readers.tools import Reads

_LOGIN = Placeholder("{{ me.login }}")


async def planned_calls(
    match: Match, session: Session, *, resolve_repository: ResolveRepository
) -> list[PlannedCall]:
    """Raises as run_plan does."""
    if "question" in match.slots:
        raise PlanFailed("only a model can tell whether these calls answer the question")
    repository = await repository_of(match, resolve_repository)
    calls: list[PlannedCall] = []
    login: str | None = None
    with handing_over("the plan"):
        if match.needs_login and session.caller.shares_token:
            login = await session.login()  # bound to the key, so nothing is called
        elif match.needs_login:
            calls.append(PlannedCall("me", "get_me", check_planned(session, "get_me", {})))
            login = _LOGIN
        values = values_of(match, repository, login)
        waiting = frozenset({"item"})
        for step in match.steps:
            undecided = step.when if waiting & expression_variables(step.when) else None
            if not undecided and not step.applies(values):
                values[step.id] = None
                continue
            arguments = check_planned(Reads(session, match.now), step.tool, values.arguments(step, waiting))
            notes = _notes(step, undecided, match, values, waiting)
            after = sorted(step.variables & waiting) + ["me"] * (_LOGIN in repr((arguments, notes)))
            calls.append(PlannedCall(step.id, step.tool, arguments, tuple(after), notes))
            waiting |= {step.id}
    return calls


def _notes(
    step: Step, when: str | None, match: Match, values: Values, waiting: frozenset[str]
) -> tuple[str, ...]:
    rows = fill(step.rows, values) if step.rows and waiting.isdisjoint(variables(step.rows)) else step.rows
    expressions = [
        ("only if", when),
        ("for each item of", step.for_each),
        ("stop paging when", step.until),
        *(("keep rows where", condition) for condition in step.where),
    ]
    read = {name for _, text in expressions for name in expression_variables(text)}
    given = [(f"{name} =", values[name]) for name in sorted(read & (match.slot_names | {"me", "repo"}))]
    notes = [("rows wanted:", rows), *expressions, *given, ("select", step.select)]
    return tuple(f"{what} {text}" for what, text in notes if text)
