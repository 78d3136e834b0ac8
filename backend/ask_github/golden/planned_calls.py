"""The calls of a matched query for mode="plan", none of which is run."""

from typing import Any

from ask_github.github.planned import PlannedCall, check_planned
from ask_github.github.session import Session
from ask_github.golden.arguments import Placeholder
from ask_github.golden.entry import Step
from ask_github.golden.queries import Match
from ask_github.golden.scope import (
    PlanFailed,
    ResolveRepository,
    Scope,
    handing_over,
    needs_login,
    repository_of,
)
from ask_github.golden.templates import as_template, evaluate, fill, variables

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
        if needs_login(match) and session.caller.shares_token:
            login = await session.login()  # bound to the key, so nothing is called
        elif needs_login(match):
            calls.append(PlannedCall("me", "get_me", check_planned(session, "get_me", {})))
            login = _LOGIN
        scope = Scope(match, session.catalogue, repository, login)
        waiting = {"item"}
        for step in match.query.plan:
            decided = step.when and waiting.isdisjoint(variables(as_template(step.when)))
            if step.when and decided and not evaluate(step.when, scope.values):
                scope.values[step.id] = None
                continue
            arguments = check_planned(session, step.tool, scope.arguments(step, frozenset(waiting)))
            notes = _notes(step, match, scope, waiting)
            after = sorted(step.variables & waiting) + ["me"] * (_LOGIN in repr((arguments, notes)))
            calls.append(PlannedCall(step.id, step.tool, arguments, tuple(after), notes))
            waiting.add(step.id)
    return calls


def _notes(step: Step, match: Match, scope: Scope, waiting: set[str]) -> tuple[str, ...]:
    rows: Any = step.rows
    if rows and waiting.isdisjoint(variables(rows)):
        rows = fill(rows, scope.values)
    expressions = [
        ("only if", step.when if step.when and waiting & variables(as_template(step.when)) else None),
        ("for each item of", step.for_each),
        ("stop paging when", step.until if step.until and match.applies(step.until) else None),
        *(("keep rows where", condition) for condition in step.where if match.applies(condition)),
    ]
    read = {name for _, text in expressions if text for name in variables(as_template(text))}
    given = [name for name in sorted(read & (match.slot_names | {"me", "repo"})) if scope.values[name]]
    notes = [
        ("rows wanted:", rows),
        *expressions,
        *((f"{name} =", scope.values[name]) for name in given),
        ("select", step.select),
    ]
    return tuple(f"{what} {text}" for what, text in notes if text)
