"""The calls of a matched query for mode="plan", none of which is run."""

from dataclasses import dataclass, replace
from typing import Any

from backend.github.session import Session
from backend.golden.entry import Step, texts_in
from backend.golden.queries import Match
from backend.golden.scope import ResolveRepository, Scope, handing_over, needs_login, repository_of
from backend.golden.templates import as_template, evaluate, fill, variables

_LOGIN = "ME.login"


@dataclass(frozen=True)
class PlannedCall:
    id: str
    tool: str
    arguments: dict[str, Any]
    """A value that an earlier call gives stands as `{{ its_id.field }}`."""
    after: tuple[str, ...] = ()
    """The ids of the calls whose results it needs."""
    notes: tuple[str, ...] = ()
    """What the plan does round the call: when, for what, how far it pages and what it keeps."""


async def planned_calls(
    match: Match, session: Session, *, resolve_repository: ResolveRepository
) -> list[PlannedCall]:
    """Raises as run_plan does."""
    repository = await repository_of(match, resolve_repository)
    calls: list[PlannedCall] = []
    login = None
    with handing_over("the plan"):
        if needs_login(match) and "get_me" in session.permitted:
            calls.append(PlannedCall("me", "get_me", {}))
            login = _LOGIN
        elif needs_login(match):
            login = await session.login()
        scope = Scope(match, session.catalogue, repository, login)
        for step in match.query.plan:
            unknown = {call.id for call in calls} - {"me"} | {"item"}
            if (
                step.when
                and not unknown & variables(as_template(step.when))
                and not evaluate(step.when, scope.values)
            ):
                scope.values[step.id] = None
                continue
            call = _call(step, scope, session, unknown, match)
            calls.append(_with_login_placeholder(call) if login == _LOGIN else call)
    return calls


def _call(step: Step, scope: Scope, session: Session, unknown: set[str], match: Match) -> PlannedCall:
    schema = session.catalogue.tools[step.tool].schema
    waiting: dict[tuple[str, ...], str] = {}
    ready = step.model_copy(update={"arguments": _set_aside(step.arguments, schema, unknown, waiting, ())})
    arguments = session.check(step.tool, scope.arguments(ready))
    for (*parents, name), template in waiting.items():
        holder = arguments
        for parent in parents:
            holder = holder[parent]
        holder[name] = template
    rows = fill(step.rows, scope.values) if step.rows and not unknown & variables(step.rows) else step.rows
    notes = {
        "only if": step.when if step.when and unknown & step.variables else None,
        "for each item of": step.for_each,
        "rows wanted:": rows,
        "stop paging when": step.until if step.until and match.applies(step.until) else None,
        "keep rows where": " and ".join(f"({each})" for each in step.where if match.applies(each)),
        "select": step.select,
    }
    lines = [f"{what} {text}" for what, text in notes.items() if text]
    if notes["stop paging when"] or notes["keep rows where"] or waiting:
        given = {name: scope.values[name] for name in sorted(step.variables & match.slots.keys())}
        lines += [f"{name} = {value}" for name, value in given.items()]
    return PlannedCall(step.id, step.tool, arguments, tuple(sorted(step.variables & unknown)), tuple(lines))


def _set_aside(
    template: Any, schema: Any, unknown: set[str], waiting: dict[tuple[str, ...], str], path: tuple[str, ...]
) -> Any:
    """Puts a value that passes the schema in place of each that needs an earlier result."""
    if isinstance(template, dict):
        properties = schema.get("properties", {})
        return {
            name: _set_aside(inner, properties.get(name, {}), unknown, waiting, (*path, name))
            for name, inner in template.items()
        }
    if not any(unknown & variables(text) for text in texts_in(template)):
        return template
    waiting[path] = template
    return _stand_in(schema)


def _stand_in(schema: Any) -> Any:
    if schema.get("type") == "array":
        return [_stand_in(schema.get("items", {}))]
    return str(schema["enum"][0]) if "enum" in schema else "true" if schema.get("type") == "boolean" else "1"


def _with_login_placeholder(call: PlannedCall) -> PlannedCall:
    def replaced(value: Any) -> Any:
        if isinstance(value, dict):
            return {name: replaced(inner) for name, inner in value.items()}
        if isinstance(value, list | tuple):
            return type(value)(map(replaced, value))
        return value.replace(_LOGIN, "{{ me.login }}") if isinstance(value, str) else value

    arguments, notes = replaced(call.arguments), replaced(call.notes)
    if (arguments, notes) == (call.arguments, call.notes):
        return call
    return replace(call, arguments=arguments, notes=notes, after=("me", *call.after))
