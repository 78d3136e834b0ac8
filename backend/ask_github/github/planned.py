"""Calls that are shown and not run, in which a {{ placeholder }} stands for what an earlier call gives."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import orjson

from ask_github.github.arguments import argument_name
from ask_github.github.session import Session


@dataclass(frozen=True)
class PlannedCall:
    id: str
    tool: str
    arguments: dict[str, Any]
    after: tuple[str, ...] = ()
    """The ids of the calls whose results it needs."""
    notes: tuple[str, ...] = ()
    """What the plan does round the call: when, for what, how far it pages and what it keeps."""


def check_planned(session: Session, tool: str, arguments: Mapping[str, Any]) -> dict[str, Any]:
    """Like Session.check, except that a placeholder passes for any value and is kept."""
    if tool not in session.permitted:
        return session.check(tool, arguments)  # raises, with the reason
    found = session.catalogue.tools[tool]
    spelled = {argument_name(found, name) or name: value for name, value in arguments.items()}
    return dict(_restore(spelled, session.check(tool, _filled(spelled, found.schema))))


def render_plan(calls: Sequence[PlannedCall]) -> str:
    steps = ({name: value for name, value in vars(call).items() if value != ()} for call in calls)
    lines = ",\n".join(orjson.dumps(step).decode().replace("`", "\\u0060") for step in steps)
    return f"```json\n[\n{lines}\n]\n```"


def _waits(value: Any) -> bool:
    return isinstance(value, str) and "{{" in value


def _filled(value: Any, schema: Mapping[str, Any]) -> Any:
    if isinstance(value, dict):
        return {
            name: _filled(inner, schema.get("properties", {}).get(name, {})) for name, inner in value.items()
        }
    if isinstance(value, list):
        return [_filled(inner, schema.get("items", {})) for inner in value]
    if not _waits(value):
        return value
    if schema.get("type") == "array":
        return [_filled(value, schema.get("items", {}))]
    return schema["enum"][0] if "enum" in schema else "true" if schema.get("type") == "boolean" else "1"


def _restore(planned: Any, checked: Any) -> Any:
    if isinstance(planned, dict) and isinstance(checked, dict):
        return {name: _restore(planned.get(name), inner) for name, inner in checked.items()}
    if isinstance(planned, list) and isinstance(checked, list) and len(planned) == len(checked):
        return [_restore(*pair) for pair in zip(planned, checked, strict=True)]
    return planned if _waits(planned) else checked
