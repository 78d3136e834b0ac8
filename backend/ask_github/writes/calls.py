"""A write as the model gives it, parted into what GitHub's tool takes and what is ours."""

import re
from dataclasses import dataclass
from typing import Any

from ask_github.github.arguments import argument_name
from ask_github.github.catalogue import Tool
from ask_github.github.planned import check_planned
from ask_github.github.session import Session
from ask_github.request.context import Context
from ask_github.writes.files import set_contents_aside
from ask_github.writes.policy import Policy, WriteRule, policy_of
from ask_github.writes.steps import WriteRefused


@dataclass(frozen=True)
class WriteCall:
    tool: Tool
    rule: WriteRule
    arguments: dict[str, Any]
    changes: list[dict[str, Any]]
    """The content or edits of each file."""
    removals: dict[str, list[str]]


def part_call(session: Session, policy: Policy, name: str, given: dict[str, Any]) -> WriteCall:
    if name not in session.permitted:
        session.check(name, given)  # raises, with the reason
    tool = session.catalogue.tools[name]
    arguments = {argument_name(tool, key) or key: value for key, value in given.items()}
    if len(arguments) < len(given):
        raise WriteRefused("An argument is given twice, in different spellings.")
    if "method" in arguments:
        # Checking mends a method's spelling, and the rule must be that of the method which runs.
        choices = tool.properties.get("method", {}).get("enum")
        arguments["method"] = re.sub("[ -]", "_", str(arguments["method"]).lower())
        if choices and arguments["method"] not in choices:
            raise WriteRefused(f"method must be one of {', '.join(choices)}.")
    rule = policy.rule(name, arguments)
    removals = {}
    for field in rule.lists:
        removed = arguments.pop(f"remove_{field}", None) or []
        if removed:
            removals[field] = [str(one) for one in (removed if isinstance(removed, list) else [removed])]
    changes: list[dict[str, Any]] = [{}]
    if rule.files == "write":
        arguments, changes = set_contents_aside(arguments)
    return WriteCall(tool, rule, arguments, changes, removals)


def check_for_plan(context: Context, name: str, given: dict[str, Any]) -> dict[str, Any]:
    """A plan reads nothing, so edits and removals are listed as they were given."""
    tool = context.session.catalogue.tools.get(name)
    if tool is None or tool.read_only or "{{" in str(given.get("method")):
        return check_planned(context.reads, name, given)
    call = part_call(context.session, policy_of(context.prompts), name, given)
    checked = check_planned(context.session, name, call.arguments)
    if call.rule.files == "write":
        for entry, change in zip(checked.get("files", [checked]), call.changes, strict=True):
            del entry["content"]
            entry.update(change)
    return checked | {f"remove_{field}": names for field, names in call.removals.items()}
