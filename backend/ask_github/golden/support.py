"""Whether a downstream has what a plan needs."""

from collections.abc import Mapping
from typing import Any

from ask_github.github.catalogue import Catalogue, Tool
from ask_github.golden.entry import Step


def repository_arguments(step: Step, tool: Tool) -> frozenset[str]:
    """The arguments that the request's repository fills in."""
    required = tool.schema.get("required", ())
    return frozenset({"owner", "repo"} - step.arguments.keys() if "repo" in required else ())


def unsupported(step: Step, catalogue: Catalogue) -> str | None:
    """Why the step cannot run here, if it cannot."""
    if (tool := catalogue.tools.get(step.tool)) is None:
        return f"this downstream has no tool {step.tool}"
    if not tool.read_only:
        return f"{step.tool} writes, and a plan only reads"
    if not tool.notes.enabled:
        return f"{step.tool} is switched off"
    given = step.arguments.keys() | repository_arguments(step, tool)
    if missing := [name for name in tool.schema.get("required", ()) if name not in given]:
        return f"{step.tool} requires the argument {missing[0]}"
    return _misfit(step.arguments, tool.schema, step.tool)


def _misfit(value: Any, schema: Mapping[str, Any], path: str) -> str | None:
    problems: list[str | None] = []
    if isinstance(value, dict) and "properties" in schema:
        for name, inner in value.items():
            if name not in schema["properties"]:
                return f"{path} has no argument {name}"
            problems.append(_misfit(inner, schema["properties"][name], f"{path}.{name}"))
    elif isinstance(value, list):
        problems = [_misfit(item, schema.get("items", {}), path) for item in value]
    elif isinstance(value, str) and "{" not in value and value not in map(str, schema.get("enum", [value])):
        return f"{path} cannot be {value}"
    return next(filter(None, problems), None)
