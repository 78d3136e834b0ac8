"""Calls that are shown and not run, in which a {{ placeholder }} stands for what an earlier call gives."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

import orjson

from ask_github.github.arguments import with_placeholders


class ChecksArguments(Protocol):
    def check(self, tool: str, arguments: Mapping[str, Any]) -> dict[str, Any]: ...


@dataclass(frozen=True)
class PlannedCall:
    id: str
    tool: str
    arguments: dict[str, Any]
    after: tuple[str, ...] = ()
    """The ids of the calls whose results it needs."""
    notes: tuple[str, ...] = ()
    """What the plan does round the call: when, for what, how far it pages and what it keeps."""


def check_planned(session: ChecksArguments, tool: str, arguments: Mapping[str, Any]) -> dict[str, Any]:
    """Like Session.check, except that a placeholder passes for any value and is kept."""
    return session.check(tool, with_placeholders(arguments))


def render_plan(calls: Sequence[PlannedCall]) -> str:
    steps = ({name: value for name, value in vars(call).items() if value != ()} for call in calls)
    lines = ",\n".join(orjson.dumps(step).decode().replace("`", "\\u0060") for step in steps)
    return f"```json\n[\n{lines}\n]\n```"
